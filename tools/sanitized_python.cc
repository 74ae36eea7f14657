// The Python interpreter with a sanitizer's runtime linked in. Preloading the runtime instead would
// put it into every shell, solver and browser that the tests start.

#include <Python.h>

// Python does not free its objects at exit.
extern "C" const char* __asan_default_options() { return "detect_leaks=0"; }

int main(int argc, char** argv) { return Py_BytesMain(argc, argv); }
