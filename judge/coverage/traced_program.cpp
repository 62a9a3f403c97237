#include "judge/coverage/traced_program.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include <elf.h>

#include "judge/base/text.hpp"
#include "judge/running/solution.hpp"

namespace gavel {

std::span<const EmbeddedFile> coverage_hooks();

namespace {

constexpr std::string_view kTraceMarker = "\ngavel trace\n";
/// Beyond the problem's limits on output and memory: room for the hooks' records.
constexpr Bytes kRoomForRecords = 8 * kMiB;
constexpr Bytes kLargestRewrittenInput = 64 * kKiB;

NamedBlob hook_file(const std::string& name) {
  const std::span<const EmbeddedFile> hooks = coverage_hooks();
  const auto hook = std::ranges::find(hooks, std::string_view(name), &EmbeddedFile::name);
  return {name, Blob::of_text(std::string(hook->content))};
}

BuildSettings coverage_counters() {
  // -O1 inlines std::max and the like into the program's own functions, and without "phiopt" their
  // comparisons stay comparisons. The program is not stripped, since its symbols are read.
  return {split_words("-O1 -fno-ssa-phiopt -fsanitize-coverage=trace-pc,trace-cmp"),
          {"-static"},
          {hook_file("gavel_trace.c")}};
}

template <typename Record>
Record record_at(const std::string& bytes, std::size_t offset) {
  Record record{};
  if (offset <= bytes.size() && sizeof record <= bytes.size() - offset) {
    std::memcpy(&record, bytes.data() + offset, sizeof record);
  }
  return record;
}

bool names_library_function(std::string_view symbol) {
  constexpr std::array kPrefixes = {"_ZSt", "_ZNSt", "_ZNKSt", "_ZN9__gnu_cxx", "_ZNK9__gnu_cxx"};
  return std::ranges::any_of(kPrefixes,
                             [&](const char* prefix) { return symbol.starts_with(prefix); });
}

/// The templates of the standard library are compiled with the program, and so are traced too.
std::map<std::uint64_t, std::uint64_t> library_functions_in(const std::string& elf) {
  const auto header = record_at<Elf64_Ehdr>(elf, 0);
  const auto section_at = [&](std::size_t index) {
    return record_at<Elf64_Shdr>(elf, header.e_shoff + index * sizeof(Elf64_Shdr));
  };
  std::map<std::uint64_t, std::uint64_t> functions;
  for (std::size_t index = 0; index < header.e_shnum; ++index) {
    const Elf64_Shdr table = section_at(index);
    if (table.sh_type != SHT_SYMTAB || table.sh_size > elf.size()) continue;
    const std::size_t names = section_at(table.sh_link).sh_offset;
    for (std::size_t offset = 0; offset < table.sh_size; offset += sizeof(Elf64_Sym)) {
      const auto symbol = record_at<Elf64_Sym>(elf, table.sh_offset + offset);
      const std::size_t name = std::min(names + symbol.st_name, elf.size());
      if (ELF64_ST_TYPE(symbol.st_info) == STT_FUNC &&
          names_library_function(std::string_view(elf).substr(name))) {
        functions.emplace(symbol.st_value + symbol.st_size, symbol.st_value);
      }
    }
  }
  return functions;
}

/// Makes the interpreter start the hook, with the program's main file as its argument.
void start_with_python_hook(RunRequest& request) {
  const auto main_file = std::ranges::find_if(
      request.argv, [](const std::string& word) { return word.starts_with(kProgramFolder); });
  request.work_files.push_back(hook_file("gavel_trace.py"));
  request.argv.insert(main_file, kWorkFolder + "/gavel_trace.py");
}

}  // namespace

TracedProgram::Method TracedProgram::method_for(const Language& language) {
  const auto takes = [&](const char* extension) {
    return std::ranges::count(language.extensions, extension) > 0;
  };
  if (takes(".c") || takes(".cpp")) return Method::Compiled;
  return takes(".py") ? Method::Rewritten : Method::None;
}

TracedProgram::TracedProgram(const Grader& grader, const Program& program, Role role)
    : grader_(grader), method_(method_for(grader.engine().toolchain.language_of(program, role))) {
  const bool is_compiled = method_ == Method::Compiled;
  executable_ = compile_solution(grader.engine().toolchain, grader.problem(), program, role,
                                 is_compiled ? coverage_counters() : BuildSettings())
                    .executable;
  if (!executable_ || !is_compiled) return;
  const auto binary = std::ranges::find(executable_->files, "main", &NamedBlob::name);
  if (binary != executable_->files.end()) {
    library_functions_ = library_functions_in(binary->content.read());
  }
}

Trace TracedProgram::run(const Test& test, Duration cpu) const {
  const Toolchain& toolchain = grader_.engine().toolchain;
  RunRequest request = solution_request(toolchain, grader_.problem(), executable_.value(), test,
                                        test.input.value(), cpu);
  request.limits.output += kRoomForRecords;
  // Traced functions have larger frames, and the stack counts as memory.
  request.limits.memory = 2 * request.limits.memory + kRoomForRecords;
  if (method_ == Method::Rewritten && test.input->size() <= kLargestRewrittenInput) {
    start_with_python_hook(request);
  }
  const RunResult result = toolchain.run(*executable_, request);
  const Blob* output = solution_output(grader_.problem(), result);
  Trace trace{
      .ended_well = result.succeeded() && output != nullptr,
      .out_of_time = result.ending == Ending::CpuLimit || result.ending == Ending::WallLimit,
      .output = output != nullptr ? *output : Blob(),
      .cpu = result.cpu};
  if (trace.ended_well) read_points(result.error_output.read(), trace);
  return trace;
}

void TracedProgram::read_points(const std::string& error_output, Trace& trace) const {
  const std::size_t marker = error_output.rfind(kTraceMarker);
  if (marker == std::string::npos) return;
  for (std::size_t offset = marker + kTraceMarker.size();; offset += sizeof(TracePoint)) {
    const auto point = std::bit_cast<TracePoint>(
        record_at<std::array<char, sizeof(TracePoint)>>(error_output, offset));
    if (point.place == 0) {
      trace.stack = point.count;
      return;
    }
    trace.steps += point.count;
    const auto function = library_functions_.lower_bound(point.place);
    if (function == library_functions_.end() || point.place <= function->second) {
      trace.points.push_back(point);
    }
  }
}

}  // namespace gavel
