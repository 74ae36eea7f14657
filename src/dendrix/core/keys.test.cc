#include "dendrix/core/keys.h"

#include "dendrix/core/testing.internal.h"

namespace dendrix {
namespace {

Value read_and_write(std::string_view toml) {
  enum class Wall { kOpen, kClosed };
  double width = 1;
  int steps = 10;
  Wall wall = Wall::kOpen;
  Keys keys;
  keys.number("width", width, kPositive).whole("steps", steps, 0, 100);
  keys.word("wall", wall, {"open", "closed"});
  keys.read(parse_toml(toml, ""), "box");
  return keys.write();
}

TEST(Keys, WriteWhatTheyReadBesideTheDefaults) {
  EXPECT_EQ(to_json(read_and_write("wall = 'closed'\nsteps = 6.0")),
            R"({"width":1.0,"steps":6,"wall":"closed"})");
}

TEST(Keys, RefusalsNameTheKeyTheValueAndWhatIsAllowed) {
  EXPECT_REFUSED(read_and_write("width = nan"), "box.width = nan: must be a finite number above 0");
  EXPECT_REFUSED(read_and_write("width = inf"), "box.width = inf");
  EXPECT_REFUSED(read_and_write("width = 0"), "above 0");
  EXPECT_REFUSED(read_and_write("steps = 4.5"), "a whole number from 0 to 100");
  EXPECT_REFUSED(read_and_write("steps = 1e300"), "box.steps = 1e+300");
  EXPECT_REFUSED(read_and_write("wall = 'Closd'"), "Did you mean \"closed\"?");
  EXPECT_REFUSED(read_and_write("widht = 1"), "unknown key box.widht. Did you mean \"width\"?");
}

}  // namespace
}  // namespace dendrix
