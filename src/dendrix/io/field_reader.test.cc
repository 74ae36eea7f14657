#include "dendrix/io/field_reader.h"

#include <fmt/format.h>

#include <fstream>

#include "dendrix/core/random.h"
#include "dendrix/core/testing.internal.h"
#include "dendrix/io/archive.h"

namespace dendrix {
namespace {

using namespace std::string_literals;

const Field kOneToSix({3, 2}, {1, 2, 3, 4, 5, 6.5});

Field read(const char* name, std::string_view bytes, const FieldRequest& request = {}) {
  const ScratchFolder folder;
  std::ofstream(folder / name) << bytes;
  return read_field(folder / name, request);
}

std::string npy(std::string_view type, std::string_view shape, std::string_view data) {
  const std::string header =
      fmt::format("{{'descr': {}, 'fortran_order': False, 'shape': {}, }}\n", type, shape);
  return fmt::format("\x93NUMPY\x01{}{}{}{}{}", '\0', static_cast<char>(header.size()), '\0',
                     header, data);
}

TEST(FieldReader, ReadsMatricesAsPeopleSaveThem) {
  for (const char* text : {
           "1,2,3\n4,5,6.5",
           "\uFEFF1;2;3\r\n4;5;6,5\r\n;;\r\n",
           "1\t2\t3\t\n4\t5\t6,5\t\n",
           "1, 2, 3,\n\n\"4\", 5, +6.5,\n",
           "# name: phi\n# rows: 2\n  1.0D+00   2 \t 3\n 4 5 6.5\n\n# end\n",
           "Run 7\nstep,4000\n1 2 3\n4 5 6,5\n",
           "0,1,2\n1.0,2.0,3.0\n4.0,5.0,6.5\n",
           ",0,1,2\n0,1,2,3\n1,4,5,6.5\n",
           "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1,2,3\n\"2\",4,5,6.5\n",
           "X,Y,phi\n0,0,1\n0,.1,4\n.1,0,2\n.1,.1,5\n.2,0,3\n.2,.1,6.5\n",
           "x,y,c\nm,m,-\n0,0,1\n1e-17,.1,4\n.1,0,2\n.1,.1,5\n.2,1e-18,3\n.2,.1,6.5\n",
           "% x(m) y[m] c\n0 0 1\n.33 0 2\n.67 0 3\n0 1 4\n.33 1 5\n.67 1 6.5\n",
           "c,Points:0,Points:1,Points:2\n1,0,0,7\n2,1,0,7\n3,2,0,7\n4,0,1,7\n5,1,1,7\n6.5,2,1,7",
           "1,0;2;3\n4;0,5d1;6,5\n",
       }) {
    EXPECT_EQ(read("é a.CSV", text), kOneToSix) << text;
  }
}

TEST(FieldReader, ReadsFortransLongExponents) {
  EXPECT_EQ(read("a.dat", " 0.5-100  0.1E+01\n-0.25-001 0.1-307"), Field({2, 2}, {0, 1, -.025, 0}));
  EXPECT_REFUSED(read("a.dat", "1 2 3\n4 5 1-100"), "line 2, column 3");
}

TEST(FieldReader, AMatrixOfSlicesTakesTheShapeOfA3DGrid) {
  const Grid grid{2, 2, 2};
  EXPECT_EQ(read("a.csv", "1,2\n3,4\n\n5,6\n7,8\n", {.grid = grid}),
            Field(grid, {1, 2, 3, 4, 5, 6, 7, 8}));
  EXPECT_REFUSED(read("a.csv", "1,2,3,4\n5,6,7,8\n", {.grid = grid}), "needs [2, 2, 2]");
}

TEST(FieldReader, NamesTheFaultInAMatrix) {
  EXPECT_REFUSED(read("a.csv", "1,2,3\n4,5\n"), "line 2, column 3");
  EXPECT_REFUSED(read("a.csv", "1,x,3\n4,5,6\n7,8,9\n"), "line 1, column 2");
  EXPECT_REFUSED(read("a.csv", "1,2,3\n4,,6\n"), "line 2, column 2: the cell is empty");
  EXPECT_REFUSED(read("a.csv", "1,2,3\n4,NaN,6\n"), "line 2, column 2");
  EXPECT_REFUSED(read("a.csv", "1,2,3\n4,1e300,6\n"), "at x = 1, y = 1");
  EXPECT_REFUSED(read("a.csv", "1,2,3\n"), "not a 2D or 3D field");
  EXPECT_REFUSED(read("a.csv", "x,y,phi\n0,0,1\n0,1,1\n1,0,1\n"), "each node");
  EXPECT_REFUSED(read("a.csv", "x,y,phi\n0,0,1\n1,0,1\n3,0,1\n"), "x values are uneven");
  EXPECT_REFUSED(read("a.csv", "x,y,c\n0,0,1\n0,1,1\n1,0,1\n1,1,1\n9,0,1\n9,1,1\n"), "each node");
  EXPECT_REFUSED(read("a.txt", "x y c (1)\n0 0 1\n0 1 1\n1 0 1\n1 1 1\n"), "4 names over 3");
  EXPECT_REFUSED(read("a.csv", "0,5;1\n0.5;1\n"), "one decimal mark");
  EXPECT_REFUSED(read("a.csv", "1,2,3\n4,5,6\n", {.grid = Grid{2, 3}}), "needs [3, 2]");
  EXPECT_REFUSED(read("a.doc", "1,2\n"), ".npy");
}

TEST(FieldReader, MapsARangeAndNeverClips) {
  FieldRequest request{.range_key = "simulation.range"};
  EXPECT_REFUSED(read("a.txt", "-1 0\n1 1.125\n", request), "simulation.range = [-1, 1]");
  request.range = {-1, 1};
  EXPECT_EQ(read("a.txt", "-1 0\n1 1.125\n", request), Field({2, 2}, {0, 0.5, 1, 1.0625}));
  request.range = {1, -1};
  EXPECT_EQ(read("a.txt", "-1 0\n1 1\n", request), Field({2, 2}, {1, 0.5, 0, 0}));
}

TEST(FieldReader, ChecksANumpyHeaderBeforeBelievingIt) {
  EXPECT_EQ(read("a.npy", npy("'>i2'", "(2L, 2L)", "\0\1\0\2\1\0\xFF\xFF"s)),
            Field({2, 2}, {1, 2, 256, -1}));
  EXPECT_REFUSED(read("a.npy", npy("'<f8'", "(100000, 100000)", "")), "cut short");
  EXPECT_REFUSED(read("a.npy", npy("'<f8'", "(4294967296, 4294967296)", "")), "shape");
  EXPECT_REFUSED(read("a.npy", npy("'<f8'", "(0, 3)", "")), "empty");
  EXPECT_REFUSED(read("a.npy", npy("'|O'", "(2, 2)", "pickle")), "real numbers");
  EXPECT_REFUSED(read("a.npy", npy("'<c8'", "(2, 2)", std::string(32, 0))), "real numbers");
  EXPECT_REFUSED(read("a.npy", npy("[('a', '<f4')]", "(2, 2)", "")), "real numbers");
}

TEST(FieldReader, ChoosesAVariableOrListsThem) {
  const ScratchFolder folder;
  const Path path = folder / "a.h5";
  ArchiveWriter writer(path);
  writer.write_field("run/phi", kOneToSix);
  writer.write("stack", std::vector<double>{0, 0, 0, 0, 1, 2, 3, 4}.data(), {2, 2, 2});
  writer.commit();
  EXPECT_EQ(read_field(path, {.variable = "/run/phi"}), kOneToSix);
  EXPECT_EQ(read_field(path, {.usual_name = "stack"}).grid(), (Grid{2, 2, 2}));
  EXPECT_EQ(read_field(path, {.variable = "stack[-1]"}), Field({2, 2}, {1, 2, 3, 4}));
  EXPECT_REFUSED(read_field(path), "It holds run/phi [2, 3], stack [2, 2, 2]");
  EXPECT_REFUSED(read_field(path, {.variable = "phi"}), "It holds run/phi");
  EXPECT_REFUSED(read_field(path, {.variable = "stack[2]"}), "index 2 is outside");
  EXPECT_REFUSED(read_field(path, {.variable = "stack", .grid = Grid{2, 2}}), "stack[-1]");
  EXPECT_REFUSED(read("cut.h5", read_file(path, 1 << 20).substr(0, 2000)), "cut.h5");
}

TEST(FieldReader, MutatedFilesAreReadOrRefused) {
  const std::vector<std::pair<const char*, std::string>> samples{
      {"a.npy", npy("'<f4'", "(2, 1, 3)", std::string(24, 0))},
      {"a.csv", "Title\n,0,1\n0,1.5,2\n1,\"3\",4\n"},
      {"a.txt", "# x y c\n0 0 1\n0 1 2\n1 0 3\n1 1 4\n"}};
  const std::string_view letters = "0129,;.\"# \t\n\r()-e";
  Random random(1, "mutations");
  for (int trial = 0; trial < 300; ++trial) {
    auto [name, bytes] = samples[trial % samples.size()];
    bytes.replace(random.below(bytes.size()), random.below(3), random.below(3),
                  letters[random.below(letters.size())]);
    try {
      EXPECT_GE(read(name, bytes).size(), 4U) << bytes;
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), testing::HasSubstr(name));
    }
  }
}

}  // namespace
}  // namespace dendrix
