#include "judge/server/site/library.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "generators/spec/describe.hpp"
#include "judge/base/hash.hpp"
#include "judge/base/text.hpp"
#include "judge/contest/names.hpp"
#include "judge/grading/grader.hpp"
#include "judge/grading/prepare.hpp"
#include "judge/package/archive.hpp"
#include "judge/search/inferred_format.hpp"
#include "judge/search/stress.hpp"
#include "judge/statement/statement.hpp"
#include "judge/worker/manifest.hpp"

namespace gavel {
namespace {

std::vector<NamedBlob> stored_files(Store& store, std::vector<NamedBlob> files) {
  for (NamedBlob& file : files) file = {valid_utf8(file.name), store.put_blob(file.content)};
  return files;
}

std::vector<Document> stored_documents(Store& store, std::vector<Document> documents) {
  for (Document& document : documents) {
    document.content = store.put_blob(document.content);
    document.assets = stored_files(store, std::move(document.assets));
  }
  return documents;
}

std::vector<ShownSample> stored_samples(Store& store, const Problem& problem) {
  std::vector<Test> tests;
  std::ranges::copy_if(problem.tests, std::back_inserter(tests), &Test::sample);
  // Last, so that the cases of a trial line up with the samples that are judged.
  std::ranges::copy(problem.shown_samples, std::back_inserter(tests));
  std::vector<ShownSample> samples;
  for (const Test& test : tests) {
    // What an interactor reads is not for contestants, even in a sample.
    const auto shown = [&](const std::optional<Blob>& instead, const std::optional<Blob>& real) {
      return store.put_blob(instead.value_or(problem.interactor ? Blob() : real.value_or(Blob())));
    };
    ShownSample& sample = samples.emplace_back();
    sample.input = shown(test.shown_input, test.input);
    sample.answer = shown(test.shown_answer, test.answer);
    if (test.interaction) sample.interaction = store.put_blob(*test.interaction);
  }
  return samples;
}

/// The attachments, and the files that samples offer in place of their input and answer.
std::vector<NamedBlob> downloads_of(const Problem& problem) {
  std::vector<NamedBlob> files = problem.attachments;
  for (const auto* tests : {&problem.tests, &problem.shown_samples}) {
    for (const Test& test : *tests) {
      for (const auto& [file, suffix] :
           {std::pair{&test.download_input, ".in"}, {&test.download_answer, ".ans"}}) {
        if (test.sample && *file && (*file)->size() > 0)
          files.push_back({test.name + suffix, **file});
      }
    }
  }
  return files;
}

/// Stores all files of the problem, and returns its entry.
LibraryProblem library_entry(Store& store, const PreparedProblem& prepared) {
  const Problem& problem = prepared.problem();
  LibraryProblem entry{
      .readiness = Readiness::Ready,
      .version = save_manifest(prepared, [&](const Blob& blob) { store.put_blob(blob); }),
      .title = valid_utf8(title_of(problem)),
      .titles = problem.titles,
      .time_limit = prepared.time_limit(),
      .memory_limit = problem.limits.memory,
      .output_limit = problem.limits.output,
      .code_limit = problem.limits.code,
      .interactive = problem.interactor.has_value(),
      .scored = problem.scored,
      .lower_score_is_better = problem.lower_score_is_better,
      .subtasks = subtasks_of(problem),
      .languages = problem.languages,
      .searchable = can_stress(problem) || (problem.reference && has_inferable_format(problem)),
      .constraints = problem.input_spec ? spec::describe(*problem.input_spec) : "",
      .samples = stored_samples(store, problem),
      .statements = stored_documents(store, problem.statements),
      .editorials = stored_documents(store, problem.editorials),
      .attachments = stored_files(store, downloads_of(problem))};
  for (const Test& test : problem.tests) entry.test_names.push_back(test.name);
  if (problem.scored && !problem.groups.empty()) entry.max_score = problem.groups.front().max_score;
  std::vector<std::string> notes;
  for (const Diagnostic& note : warnings_for_judging(problem)) notes.push_back(to_string(note));
  for (const Diagnostic& note : statement_warnings(problem)) notes.push_back(to_string(note));
  if (problem.statements.empty()) notes.emplace_back("It has no statement.");
  entry.message = joined(notes, "\n");
  return entry;
}

/// Changes the library's entry, which is blank if there was none, and returns it.
LibraryProblem edit_entry(Site& site, const std::string& id,
                          const std::function<void(LibraryProblem&)>& edit) {
  LibraryProblem entry{.id = id, .title = id};
  site.change([&](const Records& records, Moment /*now*/) {
    if (records.problems.contains(id)) entry = records.problems.at(id);
    edit(entry);
    entry.id = id;
    return Changes{.problems = {entry}};
  });
  return entry;
}

/// `stamp` is empty for an upload, which leaves the folder's as it is.
LibraryProblem prepare_into_library(Site& site, const std::string& id, const fs::path& path,
                                    const LoadOptions& options, const Progress& progress,
                                    const std::string& stamp) {
  const auto failed = [&](const std::string& why) {
    const std::string folder = path.parent_path().string() + "/";
    return edit_entry(site, id, [&](LibraryProblem& entry) {
      entry.readiness = Readiness::Failed;
      entry.message = valid_utf8(stamp.empty() ? replaced(why, folder, "") : why);
    });
  };
  LibraryProblem made;
  try {
    const PreparedProblem prepared =
        prepare_problem(site.engine(), load_problem(path, options), progress);
    const Grader checkers_compile(site.engine(), prepared.problem());
    made = library_entry(site.store(), prepared);
  } catch (const UserError& error) {
    return failed(to_string(error.diagnostic()));
  } catch (const std::exception& error) {
    if (!stamp.empty()) throw;
    return failed(fmt::format("The server failed: {}", error.what()));
  }
  return edit_entry(site, id, [&](LibraryProblem& entry) {
    made.folder_stamp = stamp.empty() ? entry.folder_stamp : stamp;
    made.earlier_subtasks = entry.earlier_subtasks;
    if (!entry.version.empty()) made.earlier_subtasks[entry.version] = entry.subtasks;
    entry = made;
  });
}

/// Whether each file of the problem is stored, and matches its hash.
bool is_intact(const Store& store, const LibraryProblem& problem) {
  bool intact = true;
  const auto check = [&](const Blob& blob) { intact = intact && store.find_blob(blob.hash()); };
  for (const ShownSample& sample : problem.samples) {
    for (const Blob& blob : {sample.input, sample.answer}) check(blob);
    if (sample.interaction) check(*sample.interaction);
  }
  for (const auto* documents : {&problem.statements, &problem.editorials}) {
    for (const Document& document : *documents) {
      check(document.content);
      for (const NamedBlob& asset : document.assets) check(asset.content);
    }
  }
  for (const NamedBlob& file : problem.attachments) check(file.content);
  try {
    load_manifest(problem.version, [&](const std::string& hash) {
      if (std::optional<Blob> blob = store.find_blob(hash)) return std::move(*blob);
      throw HostError("a file is damaged");
    });
  } catch (const HostError&) {
    return false;
  }
  return intact;
}

/// Stores the package's files again, which replaces damaged copies. The entry stays as it is, since
/// an upload may have replaced the folder's version.
void restore_files(Site& site, const fs::path& path, const LoadOptions& options,
                   const Progress& progress) {
  library_entry(site.store(),
                prepare_problem(site.engine(), load_problem(path, options), progress));
}

/// Changes when a file's name, size or time does.
std::string folder_stamp_of(const fs::path& path, const LoadOptions& options) {
  std::vector<std::string> lines;
  const auto note = [&](const fs::path& file) {
    std::error_code ignored;
    if (!fs::is_regular_file(file, ignored)) return;
    lines.push_back(fmt::format("{} {} {}", file.lexically_relative(path).string(),
                                fs::file_size(file, ignored),
                                fs::last_write_time(file, ignored).time_since_epoch().count()));
  };
  note(path);
  std::error_code error;
  for (fs::recursive_directory_iterator each(path, error), end; !error && each != end;
       each.increment(error)) {
    note(each->path());
  }
  std::ranges::sort(lines);
  return Hash().field(lines).field(options.time_limit.value_or(Duration()).count()).finish();
}

/// Holds the limit that a contest package sets for the problem, which also binds a mended upload.
std::string time_limit_setting(const std::string& id) { return "time_limit:" + id; }

LoadOptions upload_options(Store& store, const std::string& id) {
  const auto limit = parse_integer(store.setting(time_limit_setting(id)).value_or(""));
  return limit ? LoadOptions{.time_limit = Duration(*limit)} : LoadOptions();
}

}  // namespace

std::string library_id_of(const fs::path& path) {
  const std::string name = without_archive_extension(path.filename().string());
  // Polygon names its downloads NAME-REVISION$linux.zip.
  return public_id_for(name.substr(0, name.find('$', 1)));
}

LibraryProblem add_folder_problem(Site& site, const std::string& id, const fs::path& path,
                                  const LoadOptions& options, const Progress& progress) {
  site.engine().sandbox.hide(fs::weakly_canonical(path));
  const std::string limit = options.time_limit ? std::to_string(options.time_limit->count()) : "";
  if (site.store().setting(time_limit_setting(id)).value_or("") != limit) {
    site.store().put_setting(time_limit_setting(id), limit);
  }
  const std::string stamp = folder_stamp_of(path, options);
  std::optional<LibraryProblem> known;
  site.inspect([&](const Records& records) {
    const auto found = records.problems.find(id);
    if (found != records.problems.end() && found->second.folder_stamp == stamp)
      known = found->second;
  });
  if (!known) return prepare_into_library(site, id, path, options, progress, stamp);
  if (is_intact(site.store(), *known)) return *known;
  std::string why = "its folder holds another version";
  try {
    restore_files(site, path, options, progress);
  } catch (const UserError& error) {
    why = error.what();
  }
  if (is_intact(site.store(), *known)) return *known;
  known->readiness = Readiness::Failed;
  known->message = fmt::format("A stored file of {} is damaged, and {}. Upload it again.", id, why);
  return *known;
}

LibraryProblem mark_as_preparing(Site& site, const std::string& id) {
  return edit_entry(site, id, [](LibraryProblem& entry) {
    entry.readiness = Readiness::Preparing;
    entry.message.clear();
  });
}

void add_uploaded_problem(Site& site, const std::string& id, const fs::path& archive) {
  prepare_into_library(site, id, archive, upload_options(site.store(), id), {}, "");
}

}  // namespace gavel
