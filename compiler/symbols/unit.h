// What all the functions of one program share while they are compiled. None of it is thread-safe.
#pragma once

#include <list>
#include <set>

#include "compiler/symbols/descriptors.h"
#include "compiler/symbols/globals.h"
#include "compiler/symbols/linker.h"
#include "compiler/symbols/marks.h"
#include "compiler/symbols/options.h"
#include "compiler/symbols/redefinitions.h"
#include "compiler/symbols/routines.h"
#include "compiler/symbols/static_data.h"
#include "vm/bytecode/debug_notes.h"

namespace minigo::compiler {

struct Unit {
  Unit(CheckedProgram checked, bytecode::NativeResolver natives, Options chosen,
       bytecode::CodeAddress bytecode_entry)
      : program(std::move(checked)),
        options(chosen),
        linker(program, natives),
        routines(*this, data.resource(), bytecode_entry) {}

  CheckedProgram program;
  Options options;
  Linker linker;
  Marks marks{program};
  StaticData data;
  Routines routines;
  runtime::TypeTable types{
      runtime::TypeFunctionCode{.equal = type_function("runtime.typeEqual-fm", "typeEqual"),
                                .hash = type_function("runtime.typehash-fm", "typehash")}};
  Descriptors descriptors{program.context, types};
  Globals globals{*this};
  Redefinitions redefinitions{*this};
  std::set<std::string_view> initialized_imports;  // Those that some code is made to initialise.
  std::list<bytecode::NotedFunction> noted_functions;

 private:
  const bytecode::Function* type_function(std::string name, std::string_view callee) {
    return &routines.new_wrapper(std::move(name), TypeFunction{callee});
  }
};

}  // namespace minigo::compiler
