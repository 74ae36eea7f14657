#include "dendrix/study/placeholders.h"

#include "dendrix/core/testing.internal.h"

namespace dendrix {
namespace {

const Value kValues = Value::Table{{"tau", 3e-4}, {"j", 6.0}, {"step", 40}, {"study", "a {j} b"}};

TEST(Placeholders, TakeValuesAndFormats) {
  EXPECT_EQ(fill_placeholders("{tau} {j} {step:06d} {tau:.1e}", kValues),
            "0.0003 6 000040 3.0e-04");
}

TEST(Placeholders, LeaveOtherBracesAndNeverReadTheirOwnOutput) {
  EXPECT_EQ(fill_placeholders("{\"j\": {j}} ${HOME} { {study}", kValues),
            "{\"j\": 6} ${HOME} { a {j} b");
}

TEST(Placeholders, AMisspeltOneIsRefusedInAWordButNotInAScript) {
  EXPECT_REFUSED(check_placeholders("command", "--tau={tua}", kValues), "Did you mean \"tau\"?");
  EXPECT_REFUSED(check_placeholders("command", "{tau:d}", kValues), "cannot show 0.0003");
  EXPECT_NO_THROW(check_placeholders("command", "awk '{print}'", kValues));
}

TEST(Placeholders, RefuseAFormatThatWouldFillMemory) {
  EXPECT_EQ(fill_placeholders("{step:0255d}", kValues).size(), 255);
  for (const char* word : {"{step:2000000000d}", "{tau:.999999999f}", "{study:>256}"}) {
    EXPECT_REFUSED(fill_placeholders(word, kValues), "255 at most");
  }
}

}  // namespace
}  // namespace dendrix
