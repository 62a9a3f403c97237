#include "judge/statement/booklet/pdf.hpp"

#include <algorithm>
#include <csignal>
#include <set>
#include <thread>

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "judge/base/text.hpp"
#include "judge/statement/booklet/words.hpp"

namespace gavel {
namespace {

constexpr auto kPrintingTimeLimit = std::chrono::minutes(5);

std::optional<fs::path> find_on_path(const std::string& name) {
  for (const std::string& folder : split(environment_value("PATH").value_or(""), ':')) {
    const fs::path path = fs::path(folder) / name;
    if (!folder.empty() && ::access(path.c_str(), X_OK) == 0) return path;
  }
  return std::nullopt;
}

std::vector<char*> null_terminated(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// Runs one of the user's own tools, outside the sandbox, and returns all that it printed. Its
/// environment names no proxy and no desktop, and its temporary files go into `scratch`.
std::string run_printing_tool(std::vector<std::string> command, const fs::path& scratch) {
  std::vector<std::string> environment = {"TMPDIR=" + scratch.string(),
                                          "CHROME_CONFIG_HOME=" + scratch.string()};
  for (const char* name : {"PATH", "HOME", "LANG", "LD_LIBRARY_PATH", "FONTCONFIG_FILE"}) {
    if (const auto value = environment_value(name)) environment.push_back(name + ("=" + *value));
  }
  UniqueFd output = make_memory_file();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_adddup2(&actions, output.get(), stream);
  }
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  pid_t pid = 0;
  const int failure =
      posix_spawn(&pid, command[0].c_str(), &actions, nullptr, null_terminated(command).data(),
                  null_terminated(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) {
    errno = failure;
    throw_errno("start " + command[0]);
  }
  const auto deadline = std::chrono::steady_clock::now() + kPrintingTimeLimit;
  while (::waitpid(pid, nullptr, WNOHANG) == 0) {
    if (std::chrono::steady_clock::now() > deadline) ::kill(pid, SIGKILL);
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return Blob::of_descriptor(std::move(output)).read(kMiB);
}

/// The same booklet then gives the same bytes. Blanks keep the offsets that a PDF records.
std::string without_dates(std::string pdf) {
  for (const char* key : {"\n/CreationDate (", "\n/ModDate ("}) {
    const std::size_t start = pdf.find(key);
    const std::size_t end = pdf.find(')', start);
    if (end != std::string::npos) pdf.replace(start, end + 1 - start, end + 1 - start, ' ');
  }
  return pdf;
}

}  // namespace

fs::path find_chromium() {
  if (const auto chosen = environment_value("GAVEL_CHROMIUM")) {
    if (::access(chosen->c_str(), X_OK) == 0) return *chosen;
    throw UserError({"GAVEL_CHROMIUM"}, fmt::format("there is no program at '{}'", *chosen),
                    "Set it to the path of Chromium or Chrome.");
  }
  for (const char* name :
       {"chromium", "google-chrome", "google-chrome-stable", "chromium-browser", "chrome"}) {
    if (const auto path = find_on_path(name)) return *path;
  }
  throw UserError({}, "a PDF is printed by Chromium or Chrome, and neither is installed",
                  "Install one (apt install chromium), or name it in GAVEL_CHROMIUM.");
}

Blob booklet_pdf(const Booklet& booklet) {
  const fs::path chromium = find_chromium();
  const TempFolder scratch;
  const fs::path folder = fs::absolute(scratch.path());
  write_file(folder / "booklet.html", booklet_html(booklet));
  // The page's own policy forbids every request. The resolver's rule stops the browser's own too.
  std::vector<std::string> command = {chromium,
                                      "--headless",
                                      "--host-resolver-rules=MAP * ~NOTFOUND",
                                      "--no-proxy-server",
                                      "--disable-background-networking",
                                      "--disable-component-update",
                                      "--disable-extensions",
                                      "--disable-gpu",
                                      "--disable-dev-shm-usage",
                                      "--no-first-run",
                                      "--no-pdf-header-footer",
                                      "--generate-pdf-document-outline",
                                      "--user-data-dir=" + (folder / "profile").string(),
                                      "--print-to-pdf=" + (folder / "booklet.pdf").string()};
  // Chromium refuses to start as root with its sandbox on.
  if (::geteuid() == 0) command.emplace_back("--no-sandbox");
  command.push_back(folder / "booklet.html");
  const std::string log = run_printing_tool(command, folder);

  std::string pdf = fs::exists(folder / "booklet.pdf") ? read_file(folder / "booklet.pdf") : "";
  if (!trimmed(pdf).ends_with("%%EOF")) {
    throw HostError(fmt::format("{} printed no PDF: {}", chromium.string(),
                                printable(shortened(trimmed(log), 2000))));
  }
  return Blob::of_text(without_dates(std::move(pdf)));
}

std::vector<Diagnostic> font_warnings(const Booklet& booklet) {
  std::set<std::string> languages;
  for (const PrintedProblem& problem : booklet.problems) {
    const Document* text = printed_statement(problem.statements, booklet.language);
    if (text != nullptr) languages.emplace(statement::base_language(text->language));
  }
  languages.emplace(statement::base_language(booklet.language));
  const auto fc_list = find_on_path("fc-list");
  std::vector<Diagnostic> warnings;
  for (const std::string& language : languages) {
    if (!fc_list || language.empty() || language == "en") continue;
    if (!run_printing_tool({*fc_list, ":lang=" + language}, fs::temp_directory_path()).empty()) {
      continue;
    }
    warnings.push_back(
        {{},
         fmt::format("no installed font covers '{}', so its letters may print as boxes", language),
         "Install one: apt install fonts-noto-cjk fonts-noto-core.",
         Severity::Warning});
  }
  return warnings;
}

std::optional<Blob> statement_pdf(const Problem& problem, const std::string& language,
                                  std::vector<Diagnostic>& notes) {
  for (const Document& each : problem.statements) {
    if (each.format == DocumentFormat::Pdf && each.language == language) return each.content;
  }
  const Booklet booklet{
      .language = language, .has_cover = false, .problems = {printed_problem(problem)}};
  Diagnostic note{{problem.root.string()}, "the statement is not written as a PDF: "};
  try {
    const Blob pdf = booklet_pdf(booklet);
    std::ranges::move(booklet_warnings(booklet), std::back_inserter(notes));
    std::ranges::move(font_warnings(booklet), std::back_inserter(notes));
    return pdf;
  } catch (const UserError& error) {
    note.message += error.diagnostic().message;
    note.remedy = error.diagnostic().remedy;
  } catch (const HostError& error) {
    note.message += error.what();
  }
  note.severity = Severity::Warning;
  notes.push_back(std::move(note));
  return std::nullopt;
}

}  // namespace gavel
