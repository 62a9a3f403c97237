#include <map>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/classroom/assignment.hpp"
#include "judge/classroom/batch.hpp"
#include "judge/classroom/programs.hpp"
#include "judge/cli/shared_flags.hpp"
#include "judge/report/similarity_text.hpp"
#include "judge/toolchain/detect.hpp"

namespace gavel {
namespace {

class SimilarCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("FOLDER_OR_ZIP", class_, "The class's files, as `batch` takes them");
    arguments.option("--starter", "PATH", starter_,
                     "A file or folder of code that everyone was given, and that does not count");
    arguments.option("--problem", "PROBLEM", problem_,
                     "The problem, or folder of problems, whose starter code does not count");
    arguments.option("--out", "FILE", out_, "Where to write the page (default similarity.html)");
    arguments.flag("--json", json_, "Print the pairs' scores, and write no page without --out");
    arguments.option("--name-encoding", "NAME", name_encoding_,
                     "The encoding of names in zips that state none, such as GBK or CP866");
  }

  ExitCode run() override {
    const Assignment assignment =
        problem_.empty() ? unnamed_assignment() : load_assignment(problem_);
    std::vector<NamedBlob> given;
    for (const std::string& path : starter_) {
      std::ranges::copy(load_program(path).files, std::back_inserter(given));
    }
    const TempFolder scratch;
    const std::vector<std::vector<Program>> programs = read_programs(assignment, scratch.path());

    std::vector<ProblemSimilarity> results;
    for (const Problem& problem : assignment.problems) {
      std::vector<NamedBlob> starter = starter_code_of(problem);
      starter.insert(starter.end(), given.begin(), given.end());
      const std::string title = problem_.empty() ? assignment.title : title_of(problem);
      SimilarityReport report = similarity_report(title, programs[results.size()], starter);
      for (const ComparedProgram& program : report.similarity.programs) {
        if (program.cut) warn(program.name, "it is so large that only its start is compared");
      }
      const fs::path page = page_of(assignment, problem);
      if (!json_ || !out_.empty()) write_named_file(page, report.page);
      if (!json_) fmt::print("{}", similarity_text(title, report, page, Style::for_stdout()));
      results.push_back({problem.id, std::move(report)});
    }
    if (json_) fmt::print("{}", similar_pairs_json(results));
    return ExitCode::Fine;
  }

 private:
  /// One problem, to which all of a student's files belong.
  Assignment unnamed_assignment() const {
    return {fs::weakly_canonical(fs::absolute(class_)).filename(), {Problem()}};
  }

  fs::path page_of(const Assignment& assignment, const Problem& problem) const {
    fs::path page = out_.empty() ? "similarity.html" : out_;
    if (assignment.problems.size() == 1) return page;
    return page.replace_filename(fmt::format("{}-{}{}", page.stem().string(), slug_of(problem.id),
                                             page.extension().string()));
  }

  static void warn(const std::string& student, const std::string& message) {
    print_warning({{student}, message, "", Severity::Warning});
  }

  /// For each problem, the students' programs under their names.
  std::vector<std::vector<Program>> read_programs(const Assignment& assignment,
                                                  const fs::path& scratch) const {
    ClassFiles files{class_, {starter_.begin(), starter_.end()}, name_encoding_, scratch};
    for (const Problem& problem : assignment.problems) {
      files.ignored.push_back(fs::absolute(page_of(assignment, problem)));
    }
    if (!problem_.empty()) files.ignored.emplace_back(problem_);
    const std::vector<HandIn> hand_ins = read_class(files, assignment, {});
    std::map<std::string, int> bearers;
    for (const HandIn& hand_in : hand_ins) ++bearers[hand_in.student.name];

    const ProblemNames problems(assignment.problems);
    const std::vector<Language> languages = load_languages();
    std::vector<std::vector<Program>> programs(problems.size());
    for (const HandIn& hand_in : hand_ins) {
      const Student& student = hand_in.student;
      const std::string& name = bearers[student.name] > 1 ? student.slug : student.name;
      const TempFolder unpacked(scratch);
      const StudentFiles handed_in = open_uploads(hand_in.uploads, unpacked.path(), name_encoding_);
      std::vector<ProgramChoice> choices =
          choose_programs(handed_in, problems, languages, assignment.problems);
      for (std::size_t index = 0; index < choices.size(); ++index) {
        ProgramChoice& choice = choices[index];
        // Only grading must know which of several programs is meant.
        if (choice.status == Status::Ambiguous && choices.size() == 1) {
          choice.program.files = all_sources(handed_in, languages);
        }
        if (!choice.program.files.empty()) {
          move_large_to_disk(choice.program.files, scratch);
          programs[index].push_back({name, std::move(choice.program.files)});
        } else if (choice.status != Status::Missing) {
          warn(name, "not compared. " + choice.message);
        }
      }
    }
    return programs;
  }

  /// Keeps a class of huge programs from filling the memory.
  static void move_large_to_disk(std::vector<NamedBlob>& files, const fs::path& scratch) {
    Bytes held = 0;
    for (NamedBlob& file : files) {
      held += file.content.size();
      if (held <= 64 * kKiB) continue;
      const fs::path path = scratch / file.content.hash();
      file.content.save(path);
      file.content = Blob::of_file(path);
    }
  }

  static std::vector<NamedBlob> all_sources(const StudentFiles& handed_in,
                                            const std::vector<Language>& languages) {
    std::vector<NamedBlob> sources;
    Bytes room = kStudentSourceLimit;
    for (const StudentFile& file : handed_in.files) {
      if (room == 0 || language_by_extension(languages, file.name) == nullptr) continue;
      sources.push_back({file.name, Blob::of_text(Blob::of_file(file.path).read(room))});
      room -= sources.back().content.size();
    }
    return sources;
  }

  std::string class_;
  std::vector<std::string> starter_;
  std::string problem_;
  std::string out_;
  std::string name_encoding_;
  bool json_ = false;
};

CommandEntry<SimilarCommand> similar_entry(25, "similar",
                                           "Show which programs of a class are alike");

}  // namespace
}  // namespace gavel
