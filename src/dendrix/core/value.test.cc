#include "dendrix/core/value.h"

#include <bit>
#include <cmath>

#include "dendrix/core/random.h"
#include "dendrix/core/testing.internal.h"

namespace dendrix {
namespace {

TEST(Value, TablesKeepTheirOrderThroughTomlAndJson) {
  const Value document = parse_toml("z = 1\n[b]\ny = { q = [1, 2.5], p = 'a\"é' }\nx = true", "");
  EXPECT_EQ(to_json(document), R"({"z":1,"b":{"y":{"q":[1,2.5],"p":"a\"é"},"x":true}})");
  EXPECT_EQ(parse_json(to_json(document)), document);
  EXPECT_EQ(parse_toml(to_toml(document), ""), document);
}

TEST(Value, AnyNumberRoundTrips) {
  Random random(1, "numbers");
  for (int trial = 0; trial < 1000; ++trial) {
    const auto number = std::bit_cast<double>(random.bits());
    if (!std::isnormal(number)) continue;
    EXPECT_EQ(parse_json(to_json(number)).number(), number);
    EXPECT_EQ(parse_toml("x = " + to_inline_toml(number), "").at("x").number(), number);
  }
}

TEST(Json, AFaultIsPlacedAndNotQuoted) {
  EXPECT_THAT([] { parse_json("[1, \xA0]"); },
              testing::ThrowsMessage<Error>(testing::StrEq("it is not JSON at byte 5")));
}

TEST(Toml, AcceptsAByteOrderMarkAndCrlf) {
  EXPECT_EQ(to_json(parse_toml("\xEF\xBB\xBFseed = 2\r\n[a]\r\n", "")), R"({"seed":2,"a":{}})");
}

TEST(Toml, NamesTheLineOfAFault) {
  EXPECT_REFUSED(parse_toml("a = 1\nb = one", "study.toml"), "study.toml, line 2");
  EXPECT_REFUSED(parse_toml("\n\nday = 2020-01-01", "study.toml"), "line 3");
}

TEST(Toml, RefusesWhatItsLibraryTakesForImpossible) {
  for (const char* line : {"[+a]", "τ = 1", "a = 1 µ", "é = 1", "a = \"\"\"\\ あ\"\"\""}) {
    EXPECT_REFUSED(parse_toml(line, "study.toml"), "study.toml, line 1");
  }
}

TEST(Toml, DecimalPointsAreNoNesting) {
  std::string list = "a = [";
  for (int item = 0; item < 6'000; ++item) list += "[1.5, -2.5e-3],";
  EXPECT_EQ(parse_toml(list + "]", "").at("a").list().size(), 6'000);
}

TEST(Toml, RefusesDeepNesting) {
  for (const int depth : {100, 4'999, 200'000}) {
    for (const char* part : {"a.", "1.", "1.1 . ", "1.1 .", "'1.1,'."}) {
      std::string dotted;
      for (int level = 0; level < depth; ++level) dotted += part;
      EXPECT_THROW(parse_toml(dotted + "a = 1", ""), InputError);
    }
    EXPECT_THROW(parse_toml("a = " + std::string(depth, '[') + std::string(depth, ']'), ""),
                 InputError);
  }
}

}  // namespace
}  // namespace dendrix
