#include <CLI/CLI.hpp>
#include <map>
#include <string>

#include "absl/log/globals.h"
#include "absl/log/initialize.h"
#include "clients/cli/commands.h"
#include "clients/cli/io.h"

namespace lintel::cli {
namespace {

constexpr char kOutputHelp[] =
    "The file to write; its name picks the format: .glb, .lintel.json or "
    ".lintel";
constexpr char kSceneHelp[] =
    "A Pascal Editor or Lintel scene file; - for standard input";

class CommandLine {
 public:
  CommandLine() : app_("Lintel, a geometry server for buildings.", "lintel") {
    app_.require_subcommand(0, 1);
    app_.get_formatter()->enable_footer_formatting(false);
    app_.footer(
        "Examples:\n"
        "  lintel build house.json -o house.glb\n"
        "  lintel serve --open house.json\n"
        "  lintel COMMAND --help");
    AddServe();
    AddBuild();
    AddSession();
    AddEdit();
    AddWatch();
    AddExport();
  }

  // 0 for success, 1 for a failure, and 2 for a wrong command line.
  int Run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& help) {
      return app_.exit(help);
    } catch (const CLI::ParseError& error) {
      Report("error", std::string(error.what()) + "; see --help");
      return 2;
    }
    if (command_ == nullptr) {
      std::cerr << app_.help();
      return 2;
    }
    const absl::Status status = command_(arguments_);
    if (!status.ok()) Report("error", status.message());
    return status.ok() ? 0 : 1;
  }

 private:
  using Command = absl::Status (*)(const Arguments&);

  CLI::App& Add(CLI::App& parent, const char* name, Command command,
                const char* summary, const std::string& examples) {
    return *parent.add_subcommand(name, summary)
                ->footer("Examples:\n" + examples)
                ->callback([this, command] { command_ = command; });
  }

  void AddServer(CLI::App& command) {
    command.add_option("--server", arguments_.server, "The server to call")
        ->type_name("HOST:PORT")
        ->envname("LINTEL_SERVER")
        ->capture_default_str();
  }

  void AddTarget(CLI::App& command) {
    command.add_option("SESSION", arguments_.session, "The session's id")
        ->required();
    AddServer(command);
  }

  void AddThreads(CLI::App& command) {
    command
        .add_option("--threads", arguments_.threads,
                    "Threads for geometry; by default one for each core")
        ->check(CLI::Range(1, 256));
  }

  void AddUnits(CLI::App& command) {
    static const auto* const names =
        new std::map<std::string, v1::Units>{{"m", v1::UNITS_METRES},
                                             {"cm", v1::UNITS_CENTIMETRES},
                                             {"mm", v1::UNITS_MILLIMETRES},
                                             {"ft", v1::UNITS_FEET},
                                             {"in", v1::UNITS_INCHES}};
    command
        .add_option_function<std::string>(
            "--units",
            [this](const std::string& name) {
              arguments_.units = names->at(name);
            },
            "What the scene's lengths are in; they are converted to metres")
        ->check(CLI::IsMember(*names));
  }

  void AddOutput(CLI::App& command) {
    command.add_option("-o,--output", arguments_.output, kOutputHelp)
        ->required();
  }

  void AddServe() {
    CLI::App& serve =
        Add(app_, "serve", Serve, "Run the server until interrupted",
            "  lintel serve --open examples/house.lintel.json\n"
            "  lintel serve --listen 127.0.0.1:0 --http 127.0.0.1:0");
    serve
        .add_option("--listen", arguments_.listen,
                    "For gRPC; port 0 takes a free one")
        ->type_name("HOST:PORT")
        ->capture_default_str();
    serve
        .add_option("--http", arguments_.http,
                    std::string("For /metrics and /healthz; by default ") +
                        kDefaultHttp + ", or a free port if that is taken")
        ->type_name("HOST:PORT");
    serve
        .add_option("--data", arguments_.data,
                    "Ignored: sessions live in memory")
        ->type_name("DIR");
    serve
        .add_option("--open", arguments_.input,
                    "A scene file to open, as a session named after it")
        ->type_name("SCENE");
    AddUnits(serve);
    AddThreads(serve);
  }

  void AddBuild() {
    CLI::App& build =
        Add(app_, "build", Build, "Build a scene file, with no server",
            "  lintel build layout.json -o house.glb\n"
            "  lintel build layout.json -o house.lintel.json");
    build.add_option("SCENE", arguments_.input, kSceneHelp)->required();
    AddOutput(build);
    build
        .add_option("--report", arguments_.report,
                    "Also write the warnings to this file, as JSON")
        ->type_name("FILE");
    AddUnits(build);
    AddThreads(build);
  }

  void AddSession() {
    CLI::App& session =
        *app_.add_subcommand("session",
                             "Create, list, show and delete sessions")
             ->require_subcommand(1)
             ->footer(
                 "Examples:\n  lintel session create house.json\n  lintel "
                 "session list");
    CLI::App& create = Add(session, "create", CreateSession,
                           "Create a session, and print its id",
                           "  id=$(lintel session create layout.json)\n"
                           "  lintel session create --id sketch");
    create.add_option("SCENE", arguments_.input, kSceneHelp);
    create.add_option("--id", arguments_.session, "An id of your own");
    AddUnits(create);
    AddServer(create);
    CLI::App& list = Add(session, "list", ListSessions, "List the sessions",
                         "  lintel session list --json");
    AddServer(list);
    CLI::App& show = Add(session, "show", ShowSession, "Describe one session",
                         "  lintel session show house");
    AddTarget(show);
    for (CLI::App* command : {&list, &show}) {
      command->add_flag("--json", arguments_.json,
                        "One session a line, as JSON");
    }
    AddTarget(Add(session, "delete", DeleteSession, "Delete a session",
                  "  lintel session delete house"));
  }

  void AddEdit() {
    CLI::App& edit = Add(app_, "edit", Edit,
                         "Apply batches: one a line in, one reply a line out",
                         R"(  lintel edit house examples/edits.jsonl
  echo '{"edits":[{"update":{"node":{"id":"w1","wall":{"thickness":0.3}}}}]}' | lintel edit house

A refused batch changes nothing. Later ones still run, and the exit status is 1.)");
    AddTarget(edit);
    edit.add_option("FILE", arguments_.input,
                    "Batches as Protobuf JSON; by default standard input");
  }

  void AddWatch() {
    CLI::App& watch =
        Add(app_, "watch", Watch, "Print a session's updates as they come",
            "  lintel watch house\n"
            "  lintel watch house --json --authored --once");
    AddTarget(watch);
    watch.add_flag("--json", arguments_.json,
                   "One whole update a line, as JSON");
    watch.add_flag("--authored", arguments_.authored,
                   "Include what clients have set");
    watch.add_flag("--once", arguments_.once, "Stop after the snapshot");
  }

  void AddExport() {
    CLI::App& command = Add(app_, "export", Export, "Write a session to a file",
                            "  lintel export house -o house.glb\n"
                            "  lintel export house -o house.lintel.json");
    AddTarget(command);
    AddOutput(command);
  }

  CLI::App app_;
  Arguments arguments_;
  Command command_ = nullptr;
};

}  // namespace
}  // namespace lintel::cli

int main(int argc, char** argv) {
  // gRPC logs the errors that it also returns, and those are printed once,
  // here.
  absl::InitializeLog();
  absl::SetStderrThreshold(absl::LogSeverity::kFatal);
  return lintel::cli::CommandLine().Run(argc, argv);
}
