#include "dendrix/io/table.h"

#include <bit>
#include <cmath>

#include "dendrix/core/random.h"
#include "dendrix/core/testing.internal.h"

namespace dendrix {
namespace {

using Names = std::vector<std::string>;
using Points = std::vector<Point>;

Points read_table(std::string_view text, const Names& known = {"tau", "kappa", "j"},
                  const std::function<void(const Point&)>& check = {}) {
  const ScratchFolder folder;
  write_file(folder / "é points.csv", text);
  return read_points(folder / "é points.csv", known, check);
}

TEST(Table, ReadsFilesAsPeopleSaveThem) {
  const Points expected{{{"tau", 3e-4}, {"j", 4}}, {{"tau", 0.5}, {"j", 6}}};
  for (const char* text : {
           "tau,j\n3e-4,4\n0.5,6",
           "\xEF\xBB\xBFtau,j\r\n3e-4,4\r\n0.5,6\r\n",
           "tau,j\r3e-4,4\r0.5,6\r",
           "tau;j\n0,0003;4\n0,5;6\n",
           "tau\tj\n3,00E-04\t4\n0,5\t6\n",
           "\"tau\",\"j\"\n\"0,0003\",\"4\"\n\"0,5\",\"6\"\n",
           " J , TAU \n +4 , 3D-4 \n 6.0 , .5 \n",
           "\ntau,j,\n\n3e-4,4,\n,,\n  \n0.5,6,\n,,\n",
           "Sweep of tau, kappa\nRows,2\n\ntau,j\n3e-4,4\n0.5,6\n",
           "tau,Notes,j\n3e-4,\"slow, see 2\",4\n0.5,,6\n",
           "sep=;\ntau;j\n3e-4;4\n0.5;6\n",
           ",tau,j\n0,3e-4,4\n1,0.5,6\n",
           "Unnamed: 0,tau,j\n0,3e-4,4\n1,0.5,6\n",
           "\"\",\"tau\",\"j\"\n\"a\",3e-4,4\n\"b\",0.5,6\n",
           "# first batch\n# tau j\n3e-4   4\n# second batch\n0.5 6\n",
       }) {
    EXPECT_EQ(read_table(text), expected) << text;
    if (!std::string_view(text).starts_with(" J")) {
      EXPECT_EQ(read_table(text, {}), expected) << text;
    }
  }
}

TEST(Table, ALoneColumnMayHaveDecimalCommas) {
  EXPECT_EQ(read_table("kappa\n1,5\n2\n"), (Points{{{"kappa", 1.5}}, {{"kappa", 2}}}));
}

TEST(Table, AnExactCaseNameWins) {
  EXPECT_EQ(read_table("T,t\n1,2\n", {"t", "T"}), (Points{{{"T", 1}, {"t", 2}}}));
  EXPECT_REFUSED(read_table("AB\n1\n", {"ab", "Ab"}), "Allowed: ab, Ab");
}

TEST(Table, NamesTheLineAndColumnOfAFault) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"Title\n\ntau,kapa\n1,2\n", R"(line 3, column 2: "kapa" is not a parameter. Did you mean)"},
      {"tua,kapa\n1,2\n", "line 1, column 1"},
      {"tau,j,TAU\n1,2,3\n", R"(line 1, column 3: "TAU" repeats column 1)"},
      {"tau,,j\n1,2,3\n", R"(line 2, column 2: "2" is in a column with no name)"},
      {",j\n0.5,4\n", "line 2, column 1"},
      {"tau,j\r\n1,2\r\n,4\r\n", "line 3, column 1: the cell is empty"},
      {"tau,j\n1\n", "line 2, column 2: the cell is empty"},
      {"tau,j\n0,5,4\n", "line 2, column 3"},
      {"tau,j\nnan,4\n", R"(line 2, column 1: "nan" is not a finite number)"},
      {"tau,j\n1,1e999\n", "line 2, column 2"},
      {"tau,j\n1,4\n#N/A,4\n", "line 3, column 1"},
      {"tau,j\nn/a,n/a\n1,4\n", "line 2, column 1"},
      {"tau,j\n1,4\ntau,j\n1,4\n", "line 3, column 1"},
      {"tau;j\n1.234;4\n0,5;4\n", "line 3, column 1"},
      {"tau,j\n\"1,234\",4\n", "decimals or thousands"},
      {"1,2\n3,4\n", "needs a header"},
      {"tau,j\n", "no rows"},
      {" \n", "is empty"},
  };
  for (const auto& fault : cases) EXPECT_REFUSED(read_table(fault.first), fault.second);
  EXPECT_REFUSED(read_table(std::string("\xFF\xFEj\0\n\0", 6)), "UTF-8");
  EXPECT_REFUSED(read_table("tau\n" + std::string(200'000, '1')), "line 2: a line may have");
}

TEST(Table, ACheckGainsTheLine) {
  const auto check = [](const Point& point) {
    if (point.at("j") == 4.5) throw InputError("j = 4.5");
  };
  EXPECT_REFUSED(read_table("j\n4\n\n4.5\n", {"j"}, check), "line 4: j = 4.5");
}

TEST(CsvWriter, NumbersReadBackExactly) {
  Random random(1, "table");
  Points points;
  while (points.size() < 1000) {
    const auto any = std::bit_cast<double>(random.bits());
    if (std::isfinite(any)) points.push_back({{"tau", any}, {"j", random.uniform()}});
  }
  EXPECT_EQ(read_table(points_to_csv(points)), points);
}

TEST(CsvWriter, NamesReadBack) {
  for (const char* name : {"-dT", "=a", "%Cu", "#1", "cooling rate", "a;b;c", "a,b", "τ (s)"}) {
    const Points alone{{{name, 0.5}}}, both{{{name, 0.5}, {"j", 4}}};
    for (const Points& points : {alone, both}) {
      EXPECT_EQ(read_table(points_to_csv(points), {name, "j"}), points) << name;
      EXPECT_EQ(read_table(points_to_csv(points), {}), points) << name;
    }
  }
  const Points odd{{{"=a;+b \"c\"", 1}}};
  EXPECT_EQ(read_table(points_to_csv(odd), {odd[0].begin()->first}), odd);
  EXPECT_EQ(read_table("%Cu,j\n2,4\n", {}), (Points{{{"%Cu", 2}, {"j", 4}}}));
}

TEST(CsvWriter, TextCannotBecomeAFormula) {
  CsvWriter csv;
  csv.add("=1+1").add(" @A1").add("-x").add(-1.5).add("a;+b").add("say \"no\", twice").end_row();
  EXPECT_EQ(csv.text(), R"('=1+1,' @A1,'-x,-1.5,"a;'+b","say ""no"", twice")"
                        "\n");
}

}  // namespace
}  // namespace dendrix
