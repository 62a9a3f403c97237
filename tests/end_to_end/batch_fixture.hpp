#pragma once

#include <map>
#include <string>
#include <vector>

#include <boost/json/parse.hpp>
#include <gmock/gmock.h>

#include "judge/base/csv.hpp"
#include "judge/base/hash.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/process.hpp"

namespace gavel::testing {

/// A working folder with the problem `sum`: add two numbers. Of its four tests, one overflows 32
/// bits and one has a negative number.
class BatchFixture : public ::testing::Test {
 protected:
  using Grades = std::map<std::string, std::string>;

  BatchFixture() { add_sum_problem("sum"); }

  void add_sum_problem(const std::string& path) const {
    write_below(path, {{"problem.yaml",
                        "problem_format_version: 2025-09\nname: Two Numbers\n"
                        "limits: {time_limit: 0.3, memory: 64, output: 1}\n"},
                       {"data/sample/1.in", "1 2\n"},
                       {"data/sample/1.ans", "3\n"},
                       {"data/secret/hush-big.in", "2000000011 2000000022\n"},
                       {"data/secret/hush-big.ans", "4000000033\n"},
                       {"data/secret/hush-negative.in", "-7654321 1\n"},
                       {"data/secret/hush-negative.ans", "-7654320\n"},
                       {"data/secret/hush-plain.in", "1234567 1111111\n"},
                       {"data/secret/hush-plain.ans", "2345678\n"}});
  }

  void write_below(const std::string& path, const Files& files) const {
    for (const auto& [name, content] : files) folder.write(path + "/" + name, content);
  }

  /// A C program that reads `a` and `b`, and then runs `body`.
  static std::string c_program(const std::string& body) {
    return "#include <stdio.h>\n#include <stdlib.h>\n"
           "int main(void) { long a, b; if (scanf(\"%ld %ld\", &a, &b) != 2) return 1;\n" +
           body + "\n}\n";
  }
  static std::string c_printing(const std::string& value) {
    return c_program("printf(\"%ld\\n\", (long)(" + value + "));");
  }
  /// The same C program, but one that no cache has seen.
  static std::string unseen(const std::string& program) {
    return program + "// " + random_hex(8) + "\n";
  }

  Finished batch(std::vector<std::string> args) const {
    args.insert(args.begin(), "batch");
    args.insert(args.end(), {"--out", "out"});
    return run_gavel(args, {.folder = folder.path()});
  }

  /// These columns of grades.csv, parted by spaces, for each student.
  Grades grades(const std::vector<std::string>& names) const {
    std::vector<CsvColumn> columns = {{"student"}};
    for (const std::string& name : names) columns.push_back({name, {}, true});
    Grades rows;
    for (const CsvRow& row : load_csv(folder / "out/grades.csv", columns)) {
      std::string& text = rows[row.cells.at("student")];
      for (const std::string& name : names) {
        if (!row.cells.at(name).empty()) text += (text.empty() ? "" : " ") + row.cells.at(name);
      }
    }
    return rows;
  }

  /// The elements of results.json, by student.
  std::map<std::string, boost::json::value> results() const {
    const boost::json::value json = boost::json::parse(folder.read("out/results.json"));
    std::map<std::string, boost::json::value> by_student;
    for (const boost::json::value& result : json.at("results").as_array()) {
      by_student[std::string(result.at("student").as_string())] = result;
    }
    return by_student;
  }

  const Folder folder;
};

}  // namespace gavel::testing
