#include "cli/source_commands.h"

#include "cli/compiler_flags.h"
#include "tools/check/check.h"
#include "tools/disasm/disasm.h"
#include "tools/doc/doc.h"
#include "tools/fmt/fmt.h"
#include "tools/mod/download.h"

namespace minigo::cli {

void add_check(CLI::App& app, Action& action) {
  const auto [parser, options] = add_command(
      app, action, "check", "Report every compile error, and run nothing", tools::check);
  parser.add_flag("--race", options.build.packages.race, "Set the build tag race");
  parser.footer(
      "The targets are the files of one package, - for standard input, or folders, import paths "
      "and\n"
      "patterns such as ./... with their tests. The default is this folder.");
  take_go_style(action, parser, WordOrder::Mixed, options.build, options.targets, "[TARGET...]",
                nullptr);
}

void add_disasm(CLI::App& app, Action& action) {
  const auto [parser, options] =
      add_command(app, action, "disasm", "Print the code of package main", tools::disasm);
  CLI::Option* ir = parser.add_flag_callback(
      "--ir", [&form = options.form] { form = compiler::Form::Ir; },
      "Print the IR in place of the bytecode");
  parser
      .add_flag_callback(
          "--machine", [&form = options.form] { form = compiler::Form::MachineCode; },
          "Print the machine code that each function would get")
      ->excludes(ir);
  add_compiler_flags(parser, options.build.compiler_options);
  parser.footer("The target is the program's files, its folder or - for standard input.");
  take_go_style(action, parser, WordOrder::Mixed, options.build, options.target, "TARGET...",
                "TARGET");
}

void add_doc(CLI::App& app, Action& action) {
  const auto [parser, options] =
      add_command(app, action, "doc", "Describe a package or one of its names", tools::doc);
  parser.add_option("SUBJECT", options.subject,
                    "PKG, PKG.NAME or PKG.TYPE.METHOD; none lists the standard library");
  const auto add_name = [&subject = options.subject](const std::string& name) {
    subject += '.' + name;
  };
  parser.add_option_function<std::string>("NAME", add_name,
                                          "The part after PKG, as a word of its own");
}

void add_mod(CLI::App& app, Action& action) {
  const auto [parser, options] = add_command(
      app, action, "mod", "Download modules into the module cache", tools::download_modules);
  parser.footer(
      "With no module named, it downloads all that go.mod requires. Each comes from GOPROXY, and "
      "must\n"
      "match go.sum. The other commands download what they find missing by themselves.");
  take_go_style(action, parser, WordOrder::Mixed, options.build, options.modules,
                "download [MODULE[@VERSION]...]", nullptr);
  action.go_style->take_operands = [&modules = options.modules](CommandWords& words) {
    if (words.operands.empty() || words.operands.front() != "download") {
      throw CLI::ValidationError("the only mod command is `minigo mod download`");
    }
    modules.assign(words.operands.begin() + 1, words.operands.end());
  };
}

void add_fmt(CLI::App& app, Action& action) {
  const auto [parser, options] =
      add_command(app, action, "fmt", "Format Go files as gofmt does", tools::format_files);
  parser.add_flag("--check", options.checks, "Change nothing, and exit 1 if a file would change");
  parser.add_flag("--diff", options.shows_diff, "The same, and show the changes");
  parser.footer(
      "The targets are files, folders, import paths and patterns such as ./... The default is "
      "this\nfolder. It names the files that it changes. - formats standard input to standard "
      "output.");
  take_go_style(action, parser, WordOrder::Mixed, options.build, options.targets, "[TARGET...]",
                nullptr);
}

}  // namespace minigo::cli
