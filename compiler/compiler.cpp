#include "compiler/compiler.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/backend/x64/backend.h"
#include "compiler/bytecode/emitter.h"
#include "compiler/ir/printer.h"
#include "compiler/library_profile.h"
#include "compiler/machine_code_compiler.h"
#include "vm/bytecode/disassembler.h"
#include "vm/bytecode/verifier.h"

namespace minigo::compiler {
namespace {

// Gives a routine to each function and method of the package that is not generic.
void mention_functions(Unit& unit, const types::Package* package) {
  for (types::Object* object : unit.program.checker.info(package).objects) {
    auto* function = object->as<types::Function>();
    if (function != nullptr && function->name != "_" && type_parameters_of(function).empty()) {
      unit.routines.function(function);
    }
  }
}

// No code need name these: an interface or package reflect can lead to any of them.
void mention_methods(Unit& unit, const types::Named* instance) {
  if (unit.program.is_library(instance->object->package)) return;
  for (types::Function* method : instance->methods()) unit.routines.function(method);
}

// Of a routine that is made from a package's source.
std::string position_of(Unit& unit, const Routine& routine) {
  const auto text = [](const syntax::File& file, syntax::Position position) {
    return to_string(file.locate(position));
  };
  if (const Declared* declared = routine.declared())
    return text(*declared->function->file, declared->function->position);
  if (const auto* literal = std::get_if<Literal>(&routine.source)) {
    const syntax::File& file = literal->environment.source.info->file;
    return text(file, file[literal->id].position);
  }
  if (const auto* body = std::get_if<RangeBody>(&routine.source)) {
    const syntax::File& file = body->environment.source.info->file;
    return text(file, file[body->loop].position);
  }
  return std::string(unit.program.checker.info(routine.package).files.front()->file.name());
}

}  // namespace

struct Compiler::Parts {
  Parts(Compiler& compiler, CheckedProgram program, Target target, Options options)
      : unit(std::move(program), target.natives, options, x64::bytecode_entry()) {
    start_machine_code(compiler, target);
  }

  void start_machine_code(Compiler& compiler, Target target) {
    machine_code = std::make_unique<MachineCodeCompiler>(
        unit.options, target.layout, code_space.machine_code,
        MachineCodePipeline(unit.options, pointer_type, [&compiler](Routine& routine) {
          return try_to_compile(compiler, routine);
        }));
  }

  // Its pages are shared between two mappings, which no snapshot could restore.
  void replace_machine_code_region(size_t bytes) {
    std::destroy_at(&code_space.machine_code);
    std::construct_at(&code_space.machine_code, bytecode::CodeRegion::Use::MachineCode, bytes);
  }

  void restart_counters();
  void log(const std::string& name) const;

  static bool try_to_compile(Compiler& compiler, Routine& routine) {
    try {
      compiler.compile(routine);
      return true;
    } catch (const bytecode::CompileFailure&) {
      return false;
    }
  }

  void compile(Routine& routine);

  Unit unit;
  bytecode::CodeSpace code_space;
  const runtime::Type* pointer_type = unit.types.basic(Kind::UnsafePointer);
  BytecodePipeline pipeline{unit};
  MachineCode suspended_mode = MachineCode::Never;
  std::unique_ptr<MachineCodeCompiler> machine_code;  // Last, so that its thread ends first.
};

void Compiler::Parts::restart_counters() {
  for (Routine& routine : unit.routines.all()) {
    if (!routine.is_compiled()) continue;
    auto& code = const_cast<bytecode::Code&>(*routine.bytecode);
    routine.countdown = 0;
    routine.has_run = false;
    for (bytecode::Loop& loop : code.loops) loop.countdown = 0;
    machine_code->watch(routine, code);
  }
}

void Compiler::Parts::log(const std::string& name) const {
  if (!name.empty()) std::fputs(fmt::format("minigo: compiling {}\n", name).c_str(), stderr);
}

void Compiler::Parts::compile(Routine& routine) {
  if (routine.is_compiled()) return;
  if (unit.options.logs_compiling) log(profile_name(routine));
  const ir::Function& function = pipeline.finished(routine);
  auto [code, registers] = emit_bytecode(function, pointer_type, code_space.bytecode);
  if (const auto fault = unit.options.verify ? bytecode::find_fault(*code) : std::nullopt) {
    throw bytecode::CompileFailure{
        fmt::format("internal error: in the bytecode of {}, {}", routine.name, *fault)};
  }
  routine.argument_words = static_cast<int32_t>(function.parameters.size());
  if (function.value_count() > MachineCodeCompiler::kLargestFunction) routine.optimized = nullptr;
  if (!code->loops.empty()) routine.registers = std::move(registers);
  machine_code->watch(routine, *code);
  routine.entry = code->instructions().data();
  routine.bytecode = std::move(code);
  routine.frame_bytes.store(routine.bytecode->frame_bytes, std::memory_order_release);
}

Compiler::Compiler(CheckedProgram program, Target target, Options options)
    : parts_(std::make_unique<Parts>(*this, std::move(program), target, options)) {
  parts_->unit.types.set_method_source(this);
}

Compiler::~Compiler() = default;

std::vector<const bytecode::Function*> Compiler::compile_main_package() {
  const std::scoped_lock lock(mutex_);
  Unit& unit = parts_->unit;
  mention_functions(unit, unit.program.main);
  parts_->compile(unit.routines.entry());
  std::vector<const bytecode::Function*> compiled;
  // Compiling one routine may add more.
  for (size_t index = 0; index < unit.routines.all().size(); ++index) {
    Routine& routine = unit.routines.all()[index];
    if (routine.is_wrapper || routine.package != unit.program.main) continue;
    parts_->compile(routine);
    compiled.push_back(&routine);
  }
  return compiled;
}

void Compiler::try_compiling(std::span<const types::Package* const> packages) {
  const std::scoped_lock lock(mutex_);
  Unit& unit = parts_->unit;
  for (const types::Package* package : packages) {
    mention_functions(unit, package);
    const types::PackageInfo& info = unit.program.checker.info(package);
    if (info.initialization_order.empty()) continue;
    unit.routines.new_routine(package->symbol_prefix() + ".init", PackageInitializer{&info})
        .package = package;
  }
  // Compiling one routine may add more, and more types with methods.
  size_t instance_count = 0;
  for (size_t index = 0; index < unit.routines.all().size(); ++index) {
    Routine& routine = unit.routines.all()[index];
    if (routine.is_wrapper || routine.is_library || routine.package == nullptr) continue;
    try {
      parts_->compile(routine);
      while (instance_count < unit.descriptors.instances().size())
        mention_methods(unit, unit.descriptors.instances()[instance_count++]);
    } catch (const bytecode::CompileFailure& failure) {
      throw bytecode::CompileFailure{
          fmt::format("{}: in {}: {}", position_of(unit, routine), routine.name, failure.message)};
    }
  }
}

std::string Compiler::show(const bytecode::Function& function, Form form) {
  Routine& routine = Routine::of(function);
  if (form == Form::Bytecode) return bytecode::disassemble(function);
  if (form == Form::MachineCode)
    return fmt::format("func {}\n{}", function.name, parts_->machine_code->listing_of(routine));
  if (routine.optimized != nullptr) return ir::print(*routine.optimized);
  return fmt::format("func {}\nIt is too large for its IR to be kept.\n", function.name);
}

void Compiler::compile_ahead(std::span<const std::string_view> profile) {
  compile_profile(profile, parts_->unit, parts_->pipeline,
                  [this](Routine& routine) { compile(routine); });
}

std::vector<std::span<std::byte>> Compiler::suspend() {
  parts_->suspended_mode = std::exchange(parts_->machine_code, nullptr)->mode();
  parts_->replace_machine_code_region(0);
  std::vector<std::span<std::byte>> memory = parts_->unit.data.mapped();
  std::ranges::copy(parts_->code_space.bytecode.mapped(), std::back_inserter(memory));
  return memory;
}

bool Compiler::resume(types::Package* main, Target target, const Options& options) {
  Unit& unit = parts_->unit;
  if (options.optimize != unit.options.optimize || options.instrument != unit.options.instrument ||
      options.verify != unit.options.verify || options.debug != unit.options.debug) {
    return false;
  }
  unit.program.main = main;
  unit.options = options;
  parts_->replace_machine_code_region(bytecode::CodeSpace::machine_code_bytes());
  parts_->start_machine_code(*this, target);
  if (parts_->machine_code->mode() != parts_->suspended_mode) parts_->restart_counters();
  return true;
}

const bytecode::Function& Compiler::compile_input(const Input& input) {
  const std::scoped_lock lock(mutex_);
  Unit& unit = parts_->unit;
  for (const auto& [former, latter] : input.fragment.redeclarations) {
    if (!former->is<types::Function>() || !latter->is<types::Function>()) continue;
    unit.redefinitions.add(former->as<types::Function>(), latter->as<types::Function>());
  }
  if (input.fragment.declares_method()) unit.routines.forget_method_wrappers();
  Routine& routine = unit.routines.new_routine("main.input", PromptInput{&input});
  parts_->compile(routine);
  return routine;
}

std::span<std::byte> Compiler::memory_of(types::Variable* global) {
  const std::scoped_lock lock(mutex_);
  Unit& unit = parts_->unit;
  if (!unit.globals.has_memory(global)) return {};
  return {unit.globals.of(global).address, unit.descriptors.of(global->type)->size};
}

std::pair<const runtime::Type*, std::byte*> Compiler::find_global(types::Variable* global) {
  const std::scoped_lock lock(mutex_);
  Unit& unit = parts_->unit;
  if (!unit.globals.has_memory(global)) return {};
  const Global& found = unit.globals.of(global);
  const auto* state = reinterpret_cast<const uint32_t*>(found.state);
  if (state != nullptr && *state != bytecode::kInitialized) return {};
  return {unit.descriptors.of(global->resolved_type()), found.address};
}

const bytecode::Function& Compiler::entry() {
  const std::scoped_lock lock(mutex_);
  return parts_->unit.routines.entry();
}

void Compiler::compile(const bytecode::Function& function) {
  if (function.is_compiled()) return;
  const std::scoped_lock lock(mutex_);
  parts_->compile(Routine::of(function));
}

void Compiler::on_hot(const bytecode::Function& function) {
  parts_->machine_code->on_hot(Routine::of(function));
}

void Compiler::on_hot(bytecode::Loop& loop) { parts_->machine_code->on_hot(loop); }

const bytecode::MachineEntryPoints& Compiler::machine_entry_points() const {
  return x64::entry_points();
}

const bytecode::Function& Compiler::library_function(std::string_view package,
                                                     std::string_view name) {
  const std::scoped_lock lock(mutex_);
  return parts_->unit.routines.library_function(package, name);
}

const runtime::Type* Compiler::library_type(std::string_view package, std::string_view name) {
  const std::scoped_lock lock(mutex_);
  Unit& unit = parts_->unit;
  return unit.descriptors.of(unit.program.library_object(package, name)->resolved_type());
}

runtime::TypeTable& Compiler::types() { return parts_->unit.types; }

const bytecode::CodeSpace& Compiler::code_space() const { return parts_->code_space; }

std::vector<std::span<std::byte>> Compiler::global_roots() {
  const std::scoped_lock lock(mutex_);
  return parts_->unit.data.roots();
}

void Compiler::reset_globals() {
  const std::scoped_lock lock(mutex_);
  parts_->unit.data.zero_variables();
}

const bytecode::Function& Compiler::call_adapter(const runtime::Type* signature) {
  const std::scoped_lock lock(mutex_);
  return parts_->unit.routines.call_adapter(signature);
}

const bytecode::Function& Compiler::callback_adapter(const runtime::Type* signature) {
  const std::scoped_lock lock(mutex_);
  return parts_->unit.routines.callback_adapter(signature);
}

std::vector<runtime::MethodCode> Compiler::methods_of(const runtime::Type* type) {
  const std::scoped_lock lock(mutex_);
  Unit& unit = parts_->unit;
  const types::Type* source = unit.descriptors.source_of(type);
  if (source == nullptr) return {};
  if (unit.options.logs_compiling) parts_->log(profile_name(source));
  std::vector<runtime::MethodCode> methods;
  const auto add = [&](types::Member& member) {
    const MethodPath path{type, std::move(member.path), member.method()};
    const bytecode::Function& code =
        unit.routines.method_wrapper(path, OperandSource::InterfaceWord);
    methods.push_back({unit.descriptors.selector_of(path.method), &code});
  };
  for (types::Member& member : types::method_set(source)) add(member);
  for (types::Member& member : unit.redefinitions.retired_methods(source)) {
    const runtime::Selector selector = unit.descriptors.selector_of(member.method());
    if (std::ranges::count(methods, selector, &runtime::MethodCode::selector) == 0) add(member);
  }
  return methods;
}

const void* Compiler::method_expression(const runtime::Type* type, runtime::Selector method) {
  const std::scoped_lock lock(mutex_);
  return static_cast<const bytecode::Function*>(
      parts_->unit.routines.method(type, method, OperandSource::Argument));
}

}  // namespace minigo::compiler
