#include "judge/toolchain/precompiled_headers.hpp"

#include <algorithm>
#include <iterator>

#include "judge/base/hash.hpp"
#include "judge/base/text.hpp"

namespace gavel {
namespace {

/// Precompiling costs as much as several compilations save, so a single one does not wait for it.
constexpr std::size_t kCompilationsBeforePrecompiling = 3;
/// Each set takes some 40 MB of the cache, and contestants choose the sets.
constexpr std::size_t kMostHeaderSets = 16;

constexpr std::string_view kCppHeaders =
    " algorithm any array atomic bit bitset charconv chrono compare complex concepts deque "
    "exception forward_list fstream functional initializer_list iomanip ios iosfwd iostream "
    "istream iterator limits list locale map memory mutex new numbers numeric optional ostream "
    "queue random ranges regex set span sstream stack stdexcept streambuf string string_view "
    "thread tuple type_traits typeinfo unordered_map unordered_set utility valarray variant "
    "vector ";
/// These compile too quickly to be worth precompiling. Each is also known as `cNAME` and `NAME.h`.
constexpr std::string_view kCHeaders =
    " assert ctype errno float inttypes limits math stdarg stdbool stddef stdint stdio stdlib "
    "string time ";
/// Most programs include some of these, and they take most of the time.
constexpr std::string_view kCommonHeaders = " algorithm iostream vector ";

bool is_listed(std::string_view list, std::string_view name) {
  return name.find(' ') == std::string_view::npos &&
         list.find(' ' + std::string(name) + ' ') != std::string_view::npos;
}

bool is_c_header(std::string_view name) {
  if (name.ends_with(".h")) return is_listed(kCHeaders, name.substr(0, name.size() - 2));
  return name.starts_with('c') && is_listed(kCHeaders, name.substr(1));
}

/// Reads the `#include <...>` lines at the top of a source, and stops at anything in doubt.
class IncludeReader {
 public:
  explicit IncludeReader(std::string_view source) : rest_(source) { take("\xef\xbb\xbf"); }

  std::optional<std::string_view> next_header() {
    if (!reach_next_line() || !take_word("#") || !take_word("include") || !take_word("<")) {
      return std::nullopt;
    }
    at_line_start_ = false;
    return take_until(rest_.find('>'), 1);
  }

 private:
  bool take(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  bool take_word(std::string_view text) {
    while (take(" ") || take("\t")) {
    }
    return take(text);
  }

  /// Absent if there is no such end, or if a backslash or its trigraph could move it.
  std::optional<std::string_view> take_until(std::size_t end, std::size_t end_size) {
    const std::string_view text = rest_.substr(0, end);
    if (end == std::string_view::npos || text.find('\\') != std::string_view::npos ||
        text.find("?\?/") != std::string_view::npos) {
      return std::nullopt;
    }
    rest_.remove_prefix(end + end_size);
    return text;
  }

  /// Moves past whitespace and comments. False unless what follows is the first thing on its line.
  bool reach_next_line() {
    while (true) {
      if (take_word("\n") || take("\r")) {
        at_line_start_ = true;
      } else if (take("//")) {
        if (!take_until(rest_.find_first_of("\r\n"), 0)) return false;
      } else if (take("/*")) {
        if (!take_until(rest_.find("*/"), 2)) return false;
      } else {
        return at_line_start_;
      }
    }
  }

  std::string_view rest_;
  bool at_line_start_ = true;
};

std::string names_in(const HeaderSet& headers) {
  return joined({headers.begin(), headers.end()}, " ");
}

/// The precompiled headers of one toolchain in the cache.
class HeaderStore {
 public:
  HeaderStore(Cache& cache, const InstalledLanguage& installed)
      : cache_(cache), installed_(installed), index_key_(key_of("header sets", {})) {}

  /// The header that the compiler is told to read, beside which the precompiled one lies.
  fs::path header_in(const fs::path& folder, const HeaderSet& headers) const {
    const std::string& whole_library = installed_.language.precompile;
    return folder / (headers.contains(whole_library) ? whole_library : "standard.hpp");
  }

  /// Null if it is not built, or could not be.
  std::shared_ptr<const fs::path> find(const HeaderSet& headers) const {
    std::shared_ptr<const fs::path> folder = cache_.find_folder(key_of("header", headers));
    return folder && size_in(*folder, headers) > 0 ? folder : nullptr;
  }

  /// Counts a compilation that could have used these headers. True once there were several.
  bool count_use(const HeaderSet& headers) const {
    const std::string key = key_of("header", headers);
    const std::string tally = cache_.find_record(key).value_or("") + '|';
    if (tally.size() > kCompilationsBeforePrecompiling) return true;
    cache_.put_record(key, tally);
    return false;
  }

  void build(const HeaderSet& headers, const PrecompiledHeaders::Precompile& precompile) const {
    cache_.folder(key_of("header", headers), [&](const fs::path& folder) {
      std::string text;
      for (const std::string& header : headers) text += "#include <" + header + ">\n";
      // An empty folder does no harm, and spares a compiler that cannot do it from trying again.
      if (const std::optional<Blob> made = precompile(text)) {
        made->save(header_in(folder, headers) += ".gch", Durability::Synced);
      }
      // A slot may be another user.
      constexpr auto kReadable = fs::perms::others_read | fs::perms::others_exec;
      fs::permissions(folder, kReadable, fs::perm_options::add);
      for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        fs::permissions(entry, kReadable, fs::perm_options::add);
      }
    });
    const FileLock listing = cache_.lock(index_key_);
    std::vector<std::string> lines = {names_in(headers)};
    for (const HeaderSet& other : listed()) {
      if (other != headers && find(other)) lines.push_back(names_in(other));
    }
    cache_.put_record(index_key_, joined(lines, "\n"));
  }

  bool has_room() const {
    const std::vector<HeaderSet> sets = listed();
    return sets.size() < kMostHeaderSets ||
           !std::ranges::all_of(sets, [&](const HeaderSet& set) { return find(set) != nullptr; });
  }

  /// Of the built sets that lie within `headers`, the one that saves most work. Empty if none does.
  HeaderSet largest_within(const HeaderSet& headers) const {
    HeaderSet best;
    Bytes best_size = 0;
    for (const HeaderSet& set : listed()) {
      const auto folder = std::ranges::includes(headers, set) ? find(set) : nullptr;
      if (!folder || size_in(*folder, set) <= best_size) continue;
      best = set;
      best_size = size_in(*folder, set);
    }
    return best;
  }

 private:
  std::string key_of(std::string_view kind, const HeaderSet& headers) const {
    return Hash().field(kind).field(installed_.identity).field(names_in(headers)).finish();
  }

  Bytes size_in(const fs::path& folder, const HeaderSet& headers) const {
    std::error_code missing;
    const Bytes size = fs::file_size(header_in(folder, headers) += ".gch", missing);
    return missing ? 0 : size;
  }

  /// The sets that were built. The cache may have dropped some since.
  std::vector<HeaderSet> listed() const {
    std::vector<HeaderSet> sets;
    for (const std::string& line : split(cache_.find_record(index_key_).value_or(""), '\n')) {
      const std::vector<std::string> names = split_words(line);
      if (!names.empty()) sets.emplace_back(names.begin(), names.end());
    }
    return sets;
  }

  Cache& cache_;
  const InstalledLanguage& installed_;
  std::string index_key_;
};

/// The part of `headers` that most other programs include too.
HeaderSet common_part(const HeaderSet& headers, const std::string& whole_library) {
  HeaderSet common;
  std::ranges::copy_if(headers, std::inserter(common, common.end()), [&](const std::string& name) {
    return name == whole_library || is_listed(kCommonHeaders, name);
  });
  return common;
}

}  // namespace

HeaderSet leading_standard_headers(std::string_view source, const std::string& whole_library) {
  HeaderSet headers;
  IncludeReader reader(source);
  while (const std::optional<std::string_view> name = reader.next_header()) {
    if (*name == whole_library) return {whole_library};
    if (is_listed(kCppHeaders, *name)) {
      headers.emplace(*name);
    } else if (!is_c_header(*name)) {
      break;
    }
  }
  return headers;
}

std::optional<PrecompiledHeader> PrecompiledHeaders::choose(const InstalledLanguage& installed,
                                                            const Sources& sources,
                                                            const Precompile& precompile) {
  const std::string& whole_library = installed.language.precompile;
  if (whole_library.empty()) return std::nullopt;
  const auto first = std::ranges::find(sources.files, sources.units.at(0), &NamedBlob::name);
  if (first == sources.files.end()) return std::nullopt;
  const std::string text = first->content.read();

  // The compiler itself takes a precompiled header in place of the one that a source begins with.
  // Any other has to be forced on it, which is safe only for a lone file: a second source may
  // include less, and a header of the program's own may hide one of the system's.
  const bool is_forced = !begins_by_including(text, whole_library);
  if (is_forced && sources.files.size() > 1) return std::nullopt;
  HeaderSet headers =
      is_forced ? leading_standard_headers(text, whole_library) : HeaderSet{whole_library};
  if (headers.empty()) return std::nullopt;

  const HeaderStore store(cache_, installed);
  if (!store.find(headers)) {
    const HeaderSet common = common_part(headers, whole_library);
    if (common != headers && store.count_use(headers) && store.has_room()) {
      store.build(headers, precompile);
    } else if (!std::ranges::includes(store.largest_within(headers), common) &&
               !store.find(common) && (expect_many_ || store.count_use(common))) {
      store.build(common, precompile);
    }
    headers = store.largest_within(headers);
  }
  const std::shared_ptr<const fs::path> folder = store.find(headers);
  if (!folder) return std::nullopt;
  if (is_forced) return PrecompiledHeader{folder, {"-include", store.header_in(*folder, headers)}};
  return PrecompiledHeader{folder, {"-I" + folder->string()}};
}

}  // namespace gavel
