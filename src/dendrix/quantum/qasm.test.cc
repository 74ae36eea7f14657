#include "dendrix/quantum/qasm.h"

#include <algorithm>
#include <array>

#include "dendrix/core/testing.internal.h"

namespace dendrix {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

TEST(Qasm, WritesGatesInTheirOrder) {
  Circuit circuit(2, 1, Observable::kY);
  std::ranges::copy(std::array{0.25, -1.0, 3.5, 2.0, -0.5}, circuit.gate(0, 1).begin());
  EXPECT_THAT(to_qasm(circuit, QasmInputs::kFeatures, {}),
              testing::AllOf(HasSubstr("input float[64] x1;\n"),
                             HasSubstr("ry(arctan(2. * x1 - 0.5) + pi / 2) q1;\nrz(0.25) q1;\n"
                                       "ry(-1.) q1;\nrz(3.5) q1;\n"
                                       "cx q0, q1;\ncx q1, q0;\n"),
                             EndsWith("sdg q0;\nh q0;\nresult = measure q0;\n")));
}

TEST(Qasm, CanTakeAnglesAsInputs) {
  const std::string text = to_qasm(Circuit(1, 2, Observable::kZ), QasmInputs::kAngles, {});
  EXPECT_THAT(text, HasSubstr("input float[64] angle_1_0;"));
  EXPECT_THAT(text, HasSubstr("ry(angle_1_0) q0;"));
  EXPECT_THAT(text, HasSubstr("include \"stdgates.inc\";"));
  EXPECT_THAT(text, Not(HasSubstr("cx")));
  EXPECT_THAT(text, Not(HasSubstr("h q")));
}

TEST(Qasm, NotesStayComments) {
  const std::array<std::string, 1> notes{"name\r\nx q0;"};
  EXPECT_THAT(to_qasm(Circuit(1, 1, Observable::kZ), QasmInputs::kFeatures, notes),
              HasSubstr("// name  x q0;\n"));
}

}  // namespace
}  // namespace dendrix
