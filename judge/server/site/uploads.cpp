#include "judge/server/site/uploads.hpp"

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/contest/names.hpp"
#include "judge/contest/schedule.hpp"
#include "judge/package/archive.hpp"
#include "judge/server/site/library.hpp"

namespace gavel {

ProblemUploads::ProblemUploads(Site& site)
    : site_(site), folder_(site.store().folder() / "uploads") {
  fs::remove_all(folder_);
  fs::create_directories(folder_);
  site.change([](const Records& records, Moment /*now*/) {
    Changes changes;
    for (const auto& [id, problem] : records.problems) {
      if (problem.readiness != Readiness::Preparing) continue;
      LibraryProblem& entry = changes.problems.emplace_back(problem);
      entry.readiness = Readiness::Failed;
      entry.message = "The server stopped before this upload was ready. Upload it again.";
    }
    return changes;
  });
  thread_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
}

LibraryProblem ProblemUploads::add(const std::string& file_name, std::string_view archive,
                                   bool replace) {
  const fs::path name = fs::path(checked_name(file_name, "The file's name")).filename();
  if (!has_archive_extension(name.string())) {
    throw Refusal(Because::BadInput,
                  "Upload a problem as an archive, such as a .zip or a .tar.gz.");
  }
  Upload upload{library_id_of(name)};
  site_.inspect([&](const Records& records) {
    const Contest* showing = contest_showing(records, upload.id, current_moment());
    if (showing == nullptr || replace) return;
    throw Refusal(
        Because::Conflict,
        fmt::format("{} has a problem called {}, and would show this one to everyone at once. "
                    "If it is another problem, rename the archive.",
                    showing->name, upload.id));
  });
  upload.folder = std::make_unique<TempFolder>(folder_);
  upload.file = upload.folder->path() / name;
  write_file(upload.file, archive);

  const std::lock_guard guard(mutex_);
  if (waiting_.size() >= kWaitingUploadLimit) {
    throw Refusal(Because::TooOften, "Many uploads are waiting. Let some of them finish first.");
  }
  LibraryProblem entry = mark_as_preparing(site_, upload.id);
  waiting_.push_back(std::move(upload));
  arrived_.notify_one();
  return entry;
}

void ProblemUploads::work(const std::stop_token& stop) {
  while (true) {
    std::unique_lock lock(mutex_);
    arrived_.wait(lock, stop, [&] { return !waiting_.empty(); });
    if (stop.stop_requested()) return;
    const Upload upload = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    try {
      add_uploaded_problem(site_, upload.id, upload.file);
    } catch (const std::exception& error) {
      fmt::print(stderr, "gavel: cannot store {}: {}\n", upload.id, printable_line(error.what()));
    }
  }
}

}  // namespace gavel
