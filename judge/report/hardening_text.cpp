#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/report/counterexample_text.hpp"
#include "judge/report/hardening_report.hpp"

namespace gavel {
namespace {

constexpr std::size_t kListedAtMost = 10;

class HardeningPrinter {
 public:
  HardeningPrinter(const Hardening& hardening, bool all, const Style& style)
      : hardening_(hardening), most_(all ? SIZE_MAX : kListedAtMost), style_(style) {}

  std::string run() {
    print_programs();
    print_undefined_behaviour();
    print_mutants(Suspect::Fate::Strengthened, "Holes: mistakes that pass every test");
    print_mutants(Suspect::Fate::Survived,
                  "Possibly equivalent: no input found on which these fail");
    print_tests();
    print_worst_cases();
    print_new_tests();
    print_summary();
    return text_.substr(1);
  }

 private:
  void heading(const std::string& title) { text_ += "\n" + style_.bold(title) + "\n"; }
  void say_more(std::size_t total) {
    if (total > most_)
      text_ += style_.dim(fmt::format("  and {} more; --all lists them", total - most_)) + "\n";
  }
  static std::string one_line(std::string_view text, std::size_t limit = 120) {
    return printable_line(shortened(text, limit));
  }

  void print_programs() {
    std::size_t submissions = 0;
    std::array<std::size_t, 3> fates{};
    for (const Suspect& suspect : hardening_.suspects) {
      const std::string name = printable_line(suspect.program);
      if (suspect.kind == Suspect::Kind::Mutant) continue;
      if (suspect.kind == Suspect::Kind::Submission) {
        ++submissions;
        ++fates[static_cast<int>(suspect.fate)];
      }
      if (suspect.kind == Suspect::Kind::Accepted && !suspect.proof) {
        heading(name + " should be accepted, but fails " + printable_line(suspect.killer));
      } else if (suspect.proof) {
        heading(name + (suspect.kind == Suspect::Kind::Accepted
                            ? " should be accepted, but it or the reference is at fault here"
                            : " passes every test, but is wrong"));
        text_ += format_counterexample(*suspect.proof, style_);
      } else if (suspect.must_fail && suspect.fate == Suspect::Fate::Survived) {
        heading(fmt::format("{} should fail, but passes every test and {}", name,
                            counted(suspect.inputs_tried, "new input")));
      }
    }
    if (submissions == 0) return;
    text_ += fmt::format(
        "\nOf {}: {} rejected by the tests, {} accepted but wrong, {} with no fault found.\n",
        counted(submissions, "submission"), fates[0], fates[1], fates[2]);
  }

  void print_undefined_behaviour() {
    for (const UndefinedBehaviour& found : hardening_.undefined_behaviour) {
      const bool is_new = std::ranges::count(hardening_.tests, found.test) == 0;
      heading(fmt::format("{} has undefined behaviour on {}{}", printable_line(found.program),
                          is_new ? "the new test " : "", printable_line(found.test)));
      text_ += "  " + one_line(found.cause, 200) + "\n";
    }
  }

  void print_mutants(Suspect::Fate fate, const std::string& title) {
    std::size_t count = 0;
    for (const Suspect& suspect : hardening_.suspects) {
      if (suspect.kind != Suspect::Kind::Mutant || suspect.fate != fate || ++count > most_)
        continue;
      if (count == 1) heading(title);
      text_ += fmt::format("  {}:{}\n    {}\n    {}\n", printable_line(suspect.program),
                           suspect.line, style_.bad("- " + one_line(suspect.before)),
                           style_.good("+ " + one_line(suspect.after)));
      if (!suspect.proof) continue;
      const std::string input = replaced(trimmed(suspect.proof->input.substr(0, 200)), "\n", " / ");
      text_ += fmt::format("    {} on: {}\n", style_.verdict(suspect.proof->verdict),
                           one_line(input, 80));
    }
    say_more(count);
  }

  void print_tests() {
    if (hardening_.suspects.empty()) return;
    std::vector<std::pair<std::size_t, std::string>> killers;
    std::vector<std::string> idle;
    for (const std::string& name : hardening_.tests) {
      if (const std::size_t kills = hardening_.kills_of(name)) {
        killers.emplace_back(kills, printable_line(name));
      } else {
        idle.push_back(printable_line(name));
      }
    }
    std::ranges::stable_sort(killers, std::greater(),
                             [](const auto& killer) { return killer.first; });
    std::vector<std::vector<std::string>> rows;
    for (const auto& [kills, name] : killers) {
      if (rows.size() < most_) rows.push_back({name, std::to_string(kills)});
    }
    heading("Tests, and how many programs each was the first to reject");
    text_ += format_table(rows, "lr", "  ");
    say_more(killers.size());
    if (idle.empty()) return;
    const std::size_t count = idle.size();
    idle.resize(std::min(count, most_));
    text_ +=
        fmt::format("  Adding nothing to these, for the programs tried: {}\n", joined(idle, ", "));
    say_more(count);
  }

  void print_worst_cases() {
    if (hardening_.worst_cases.empty()) return;
    constexpr std::array kFindings = {"", "the tests are too light", "too near the limit",
                                      "should be too slow, but is not"};
    std::vector<std::vector<std::string>> rows = {
        {"", "on the tests", "worst found", "limit", "", "input"}};
    for (const WorstCase& worst : hardening_.worst_cases) {
      const auto amount = [&](Duration time, Bytes memory) {
        if (time == Duration{}) return std::string("-");
        return worst.of_memory ? format_bytes(memory) : format_duration(time);
      };
      const std::string verdict =
          worst.verdict == Verdict::AC ? "" : style_.verdict(worst.verdict) + " ";
      rows.push_back(
          {printable_line(worst.program), amount(worst.time_on_tests, worst.memory_on_tests),
           verdict + amount(worst.time, worst.memory),
           amount(hardening_.time_limit, hardening_.memory_limit),
           style_.warning(kFindings[static_cast<int>(worst.finding)]), one_line(worst.origin)});
    }
    heading("Worst cases");
    text_ += format_table(rows, "lrrrll", "  ");
  }

  void print_new_tests() {
    if (hardening_.new_tests.empty()) return;
    constexpr std::array kReasons = {"adds variety",
                                     "is heavier than any test in some way",
                                     "gives a comparison a result that no test does",
                                     "runs code that no test runs",
                                     "has a kind of answer that no test of its size has",
                                     "is a worst case"};
    const bool written = !hardening_.new_tests[0].file.empty();
    std::vector<NewTest> tests = hardening_.new_tests;
    std::ranges::stable_sort(tests, std::greater(), &NewTest::reason);
    std::vector<std::vector<std::string>> rows;
    Bytes bytes = 0;
    for (const NewTest& test : tests) {
      bytes += test.input.size();
      if (rows.size() == most_) continue;
      rows.push_back({printable_line(written ? test.file.string() : test.name),
                      format_bytes(test.input.size()),
                      test.reason == NewTest::Reason::Hole
                          ? "closes " + counted(hardening_.kills_of(test.name), "hole")
                          : kReasons[static_cast<int>(test.reason)]});
    }
    heading(fmt::format("{}: {}, {}", written ? "Tests added" : "Tests that --write would add",
                        tests.size(), format_bytes(bytes)));
    text_ += format_table(rows, "lrl", "  ");
    say_more(tests.size());
  }

  void print_wrong_solutions() {
    std::array<std::size_t, 3> fates{};
    for (const Suspect& suspect : hardening_.suspects) {
      if (suspect.must_fail) ++fates[static_cast<int>(suspect.fate)];
    }
    const std::size_t all = fates[0] + fates[1] + fates[2] + hardening_.undecided.size();
    if (all > 0) {
      text_ += fmt::format(
          "{}: {} rejected by the tests, {} only by new inputs, {} by nothing, {} not tried.\n",
          counted(all, "wrong solution"), fates[0], fates[1], fates[2],
          hardening_.undecided.size());
    } else if (hardening_.inputs_searched > 0) {
      text_ += style_.warning(
                   "No wrong solution was tried, so nothing here shows that the tests reject a "
                   "wrong idea or a slow algorithm.\nPut those that you can think of into "
                   "submissions/wrong_answer/ and submissions/time_limit_exceeded/.") +
               "\n";
    }
  }

  void print_summary() {
    text_ += "\n";
    for (const std::string& note : hardening_.notes)
      text_ += style_.warning(printable_line(note)) + "\n";
    if (!hardening_.traced.empty()) {
      text_ += fmt::format(
          "Traced {} on {}, {} of them large.\n", printable_line(joined(hardening_.traced, ", ")),
          counted(hardening_.inputs_traced, "new input"), hardening_.large_inputs_traced);
    }
    const std::size_t killed = hardening_.mutants(Suspect::Fate::Killed);
    const std::size_t holes = hardening_.mutants(Suspect::Fate::Strengthened);
    const std::size_t survived = hardening_.mutants(Suspect::Fate::Survived);
    if (const std::size_t all = killed + holes + survived; all + hardening_.not_tried > 0) {
      text_ += fmt::format("{}: {} killed by the tests, {} only by new inputs, {} survived.\n",
                           counted(all, "mutant"), killed, holes, survived);
      text_ += fmt::format(
          "Mutants left out: {} that do not compile, {} with the same code, {} for lack of time.\n",
          hardening_.not_compiling, hardening_.same_code, hardening_.not_tried);
    }
    print_wrong_solutions();
    text_ += style_.dim(fmt::format("Took {}, with seed {}.", format_duration(hardening_.elapsed),
                                    hardening_.seed)) +
             "\n";
  }

  const Hardening& hardening_;
  std::size_t most_;
  const Style& style_;
  std::string text_;
};

}  // namespace

std::string format_hardening(const Hardening& hardening, bool all, const Style& style) {
  return HardeningPrinter(hardening, all, style).run();
}

}  // namespace gavel
