#include "judge/testdata/test_maker.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include <fmt/format.h>

#include "generators/spec/answer.hpp"
#include "generators/spec/generate.hpp"
#include "generators/spec/validate.hpp"
#include "judge/base/hash.hpp"
#include "judge/base/text.hpp"
#include "judge/package/input_yaml.hpp"
#include "judge/running/jury.hpp"
#include "judge/running/solution.hpp"

namespace gavel {
namespace {

/// For generators, and for the reference when it makes answers: data may be made by a slow one.
constexpr Duration kMakingTime = std::chrono::seconds(60);
constexpr RunLimits kGeneratorLimits{.cpu = kMakingTime,
                                     .wall = 2 * kMakingTime,
                                     .memory = 4 * kGiB,
                                     .output = 2 * kGiB,
                                     .disk = 2 * kGiB,
                                     .tasks = 128};

std::vector<std::string> validator_args_of(const Test& test, const Program& validator) {
  for (const std::string& name : {validator.name, std::string()}) {
    const auto found = test.validator_args.find(name);
    if (found != test.validator_args.end()) return found->second;
  }
  return {};
}

/// The validator of several passes has no use for the output of one.
bool has_no_answers(const Problem& problem) {
  return type_of(problem).make_answer == nullptr || problem.max_passes > 1;
}

}  // namespace

struct TestMaker::State {
  Toolchain& toolchain;
  const Problem& problem;

  struct Compiled {
    std::mutex mutex;
    std::optional<Executable> executable;
  };
  std::mutex mutex;
  std::map<const Program*, Compiled> compiled;

  const Executable& once(const Program& program, const std::function<Executable()>& compile) {
    std::unique_lock all(mutex);
    Compiled& entry = compiled[&program];
    all.unlock();
    const std::lock_guard one(entry.mutex);
    if (!entry.executable) entry.executable = compile();
    return *entry.executable;
  }

  const Executable& jury(const Program& program) {
    return once(program, [&] { return toolchain.compile_jury(program); });
  }

  const Executable& generator_of(const Test& test, const GeneratorCall& call) {
    const auto found = problem.generators.find(call.generator);
    if (found == problem.generators.end()) {
      throw UserError(test.origin, "there is no generator '" + call.generator + "'",
                      "Put it in the problem's generators/ folder.");
    }
    return jury(found->second);
  }

  const Program& reference_of(const Test& test) const {
    for (const Example& example : problem.examples) {
      if (!test.answered_by.empty() && example.program.name == test.answered_by) {
        return example.program;
      }
    }
    if (problem.reference) return *problem.reference;
    throw UserError(test.origin.file.empty() ? Location{problem.root} : test.origin,
                    "there is no reference solution to make the answer of " + test.name,
                    "Put a solution in submissions/accepted/.");
  }

  const Executable& solution(const Program& program) {
    return once(program, [&] {
      Compilation compilation = compile_solution(toolchain, problem, program, Role::Owner);
      if (!compilation.executable) {
        throw UserError({program.name},
                        "the reference solution does not compile:\n" +
                            shortened(trimmed(compilation.log), 4 * kKiB),
                        "Mend it, or name another under 'reference' in tests.yaml.");
      }
      return std::move(*compilation.executable);
    });
  }

  /// Null if its language is missing: validation then goes on without it.
  const Executable* validator(const JuryProgram& program) {
    try {
      return &jury(program.program);
    } catch (const LanguageError&) {
      return nullptr;
    }
  }

  void run_generator(Test& test, const GeneratorCall& call) {
    const Executable& generator = generator_of(test, call);
    RunResult run;
    for (int attempt = 0; attempt == 0 || (attempt < call.tries && !run.succeeded()); ++attempt) {
      RunRequest request = toolchain.request(generator, kGeneratorLimits);
      for (const std::string& arg : call.args) {
        request.argv.push_back(replaced(arg, "{seed}", std::to_string(call.seed + attempt)));
      }
      if (!call.output_file.empty()) request.collect = ".";
      run = toolchain.run(generator, request);
    }
    if (!run.succeeded()) {
      throw UserError(test.origin,
                      fmt::format("the generator {} failed on {}: {}", call.generator, test.name,
                                  describe_failure(run, kGeneratorLimits)),
                      "Mend the generator or its arguments.");
    }
    const Blob* written = run.file(call.output_file);
    test.input = written != nullptr ? *written : run.output;
    if (!call.header.empty() || !call.footer.empty()) {
      test.input = Blob::of_text(call.header + test.input->read() + call.footer);
    }
    const Blob* answer = run.file(fs::path(call.output_file).replace_extension(".ans").native());
    if (answer != nullptr && !test.answer) test.answer = *answer;
  }
};

TestMaker::TestMaker(Toolchain& toolchain, const Problem& problem)
    : state_(new State{toolchain, problem}) {
  toolchain.sandbox().hide(problem.root);
}

TestMaker::~TestMaker() = default;

void TestMaker::make_input(Test& test) {
  const Problem& problem = state_->problem;
  if (const auto* call = std::get_if<GeneratorCall>(&test.recipe)) {
    state_->run_generator(test, *call);
  } else if (const auto* request = std::get_if<spec::Request>(&test.recipe)) {
    try {
      test.input = Blob::of_text(spec::generate(*problem.input_spec, *request));
    } catch (const spec::SpecError& error) {
      throw to_user_error(error, problem.root / "input.yaml", test.origin);
    }
  }
}

std::optional<InputFault> TestMaker::validate(const Test& test, std::optional<Duration> cpu) {
  const Problem& problem = state_->problem;
  if (problem.input_spec) {
    try {
      const auto fault = spec::validate(*problem.input_spec, test.input.value().reader(),
                                        {.group = test.spec_group});
      if (fault) return InputFault{"input.yaml", fault->message, fault->line, fault->column};
    } catch (const spec::SpecError& error) {
      throw to_user_error(error, problem.root / "input.yaml", test.origin);
    }
  }
  for (const JuryProgram& validator : problem.input_validators) {
    const Executable* executable = state_->validator(validator);
    if (executable == nullptr) continue;
    RunRequest request = state_->toolchain.request(*executable, jury_limits(problem));
    std::ranges::copy(validator_args_of(test, validator.program), std::back_inserter(request.argv));
    std::ranges::copy(test.files, std::back_inserter(request.work_files));
    request.input = test.input.value();
    request.needs_proc |= std::ranges::count(request.argv, "/dev/stdin") > 0;
    if (cpu) request.limits.cpu = std::min(request.limits.cpu, *cpu);
    RunResult run = state_->toolchain.run(*executable, request);
    if (run.ending == Ending::Exited && run.code == accepting_code(validator.protocol)) continue;
    if (run.error_output.size() == 0) run.error_output = run.output;
    return InputFault{.validator = validator.program.name,
                      .message = describe_failure(run, request.limits),
                      .timed_out = run.ending == Ending::CpuLimit};
  }
  return std::nullopt;
}

Blob TestMaker::make_answer(const Test& test) {
  if (has_no_answers(state_->problem)) return {};
  const ReferenceRun run = run_reference(test, kMakingTime);
  if (run.answer) return *run.answer;
  throw UserError({state_->reference_of(test).name},
                  fmt::format("the reference solution failed on {}: {}", test.name, run.failure),
                  "Mend the solution, or the test if it is not a legal input.");
}

ReferenceRun TestMaker::run_reference(const Test& test, Duration cpu) {
  const auto compile = [&](const Program& program) -> const Executable& {
    return state_->jury(program);
  };
  return type_of(state_->problem)
      .make_answer({state_->toolchain, state_->problem, test,
                    state_->solution(state_->reference_of(test)), cpu, compile, kGeneratorLimits});
}

std::optional<InputFault> TestMaker::check_promise(const Test& test) const {
  const spec::Spec* input_spec = state_->problem.input_spec.get();
  if (input_spec == nullptr || !spec::has_answer_promise(*input_spec)) return std::nullopt;
  const auto fault = spec::validate_answer(*input_spec, test.answer.value().read());
  return fault ? std::optional(InputFault{"input.yaml", fault->message}) : std::nullopt;
}

std::string TestMaker::input_key(const Test& test) {
  Hash hash;
  hash.field("input 1").field(recipe_text(test.recipe));
  if (const auto* call = std::get_if<GeneratorCall>(&test.recipe)) {
    hash.field(state_->generator_of(test, *call).key);
    if (!(call->header + call->footer).empty()) hash.field(call->header).field(call->footer);
  } else if (std::holds_alternative<spec::Request>(test.recipe)) {
    hash.field(spec::kGeneratorRevision).field(state_->problem.input_spec_source.hash());
  } else {
    hash.field(test.input.value().hash());
  }
  return hash.finish();
}

std::string TestMaker::validation_key(const Test& test) {
  Hash hash;
  hash.field("validation 1").field(test.input.value().hash());
  hash.field(state_->problem.input_spec_source.hash()).field(test.spec_group);
  add_files(hash, test.files);
  const RunLimits limits = jury_limits(state_->problem);
  hash.field(limits.cpu.count()).field(limits.memory).field(limits.output);
  for (const JuryProgram& validator : state_->problem.input_validators) {
    const Executable* executable = state_->validator(validator);
    hash.field(executable != nullptr ? executable->key : "");
    hash.field(static_cast<int>(validator.protocol));
    hash.field(validator_args_of(test, validator.program));
  }
  return hash.finish();
}

std::string TestMaker::answer_key(const Test& test) {
  const Problem& problem = state_->problem;
  Hash hash;
  hash.field("answer 1");
  if (has_no_answers(problem)) return hash.finish();
  hash.field(state_->solution(state_->reference_of(test)).key).field(test.input.value().hash());
  if (problem.interactor) hash.field(state_->jury(problem.interactor->program).key);
  if (const auto& joined = problem.communication) {
    hash.field(joined->copies).field(joined->named_pipes);
  }
  hash.field(test.args).field(problem.input_file).field(problem.output_file);
  add_files(hash, test.files);
  return hash.finish();
}

std::string recipe_text(const Recipe& recipe) {
  std::vector<std::string> words;
  if (const auto* call = std::get_if<GeneratorCall>(&recipe)) {
    words = {"run", std::to_string(call->seed), std::to_string(call->tries), call->output_file,
             call->generator};
    words.insert(words.end(), call->args.begin(), call->args.end());
  } else if (const auto* request = std::get_if<spec::Request>(&recipe)) {
    words = {"random", std::to_string(request->seed), std::to_string(request->size),
             request->group};
    for (const auto& [name, value] : request->settings) words.insert(words.end(), {name, value});
  }
  std::ranges::transform(words, words.begin(), shell_word);
  return joined(words, " ");
}

}  // namespace gavel
