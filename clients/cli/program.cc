#include "clients/cli/program.h"

#include <CLI/CLI.hpp>
#include <functional>
#include <string>
#include <vector>

#include "absl/log/globals.h"
#include "absl/log/initialize.h"
#include "clients/cli/commands.h"
#include "clients/cli/completion.h"
#include "clients/cli/flags.h"
#include "clients/cli/io.h"
#include "clients/cli/library.h"
#include "clients/cli/model_flags.h"
#include "kernel/schedule/engine.h"
#include "server/process/container.h"

namespace lintel::cli {
namespace {

constexpr char kVersion[] = "lintel 0.1.0";
constexpr char kOutputHelp[] =
    "The file to write; its name picks the format: .glb, .ifc, .svg, .obj, "
    ".stl, .csv, .pascal.json, .lintel.json or .lintel";
constexpr char kSceneHelp[] =
    "A Pascal Editor or Lintel scene file; - for standard input";

class CommandLine {
 public:
  CommandLine(const std::vector<Plugin>& plugins, const Engine& engine)
      : plugins_(plugins),
        app_("Lintel, a geometry server for buildings.", "lintel"),
        arguments_{&engine} {
    arguments_.threads = server::AvailableCores();
    app_.require_subcommand(0, 1);
    app_.set_version_flag("--version", kVersion);
    app_.get_formatter()->enable_footer_formatting(false);
    app_.footer(
        "Examples:\n"
        "  lintel build house.json -o house.glb\n"
        "  lintel serve --open house.json\n"
        "  lintel COMMAND --help");
    AddServe();
    AddHealth();
    AddBackUp();
    AddMigrate();
    AddBuild();
    AddBatch();
    AddSession();
    AddEdit();
    AddWatch();
    AddQuery();
    AddClock();
    AddExport();
    AddSync();
    AddAnswers();
    AddCards();
    AddComplete();
  }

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
    const absl::Status status = RunCommand();
    if (!status.ok()) Report("error", status.message());
    return status.ok() ? 0 : 1;
  }

 private:
  using Command = std::function<absl::Status(const Arguments&)>;
  using ClientCommand = absl::Status (*)(const client::Client&,
                                         const Arguments&);

  // The flags needed an engine before these two were known.
  absl::Status RunCommand() {
    if (arguments_.assets.empty() && arguments_.catalogue.empty()) {
      return command_(arguments_);
    }
    const auto engine =
        MakeEngine(plugins_, arguments_.catalogue, arguments_.assets);
    if (!engine.ok()) return engine.status();
    arguments_.engine = engine->get();
    return command_(arguments_);
  }

  CLI::App& Add(CLI::App& parent, const char* name, const Command& command,
                const char* summary, const std::string& examples) {
    return *parent.add_subcommand(name, summary)
                ->footer("Examples:\n" + examples)
                ->callback([this, command] { command_ = command; });
  }

  CLI::App& Add(CLI::App& parent, const char* name, ClientCommand command,
                const char* summary, const std::string& examples) {
    const auto connected = [command](const Arguments& arguments) {
      const absl::StatusOr<client::Client> client = Connect(arguments.remote);
      return client.ok() ? command(*client, arguments) : client.status();
    };
    CLI::App& added = Add(parent, name, connected, summary, examples);
    AddRemoteFlags(added, arguments_.remote);
    return added;
  }

  CLI::App& AddTarget(CLI::App& command) {
    command.add_option("SESSION", arguments_.session, "The session's id")
        ->required();
    return command;
  }

  void AddOutput(CLI::App& command) {
    command.add_option("-o,--output", arguments_.output, kOutputHelp)
        ->required();
    AddExportFlags(command, arguments_);
  }

  void AddServe() {
    AddServeFlags(Add(app_, "serve", Serve, "Run the server until interrupted",
                      "  lintel serve --open examples/house.lintel.json\n"
                      "  lintel serve --listen 0.0.0.0:7450 --data /srv/lintel "
                      "--tokens tokens.txt"),
                  arguments_);
  }

  void AddBackUp() {
    CLI::App& backup =
        Add(app_, "backup", BackUp,
            "Copy a data folder, even while a server is using it",
            "  lintel backup --data /srv/lintel /backups/monday\n"
            "  lintel serve --data /backups/monday");
    backup.add_option("COPY", arguments_.output, "The folder to make")
        ->required();
    AddDataFolder(backup, arguments_);
  }

  void AddHealth() {
    AddHealthFlags(
        Add(app_, "health", CheckHealth, "Succeed if a server is ready",
            "  lintel health --http 127.0.0.1:7451"),
        arguments_);
  }

  void AddMigrate() {
    CLI::App& migrate =
        Add(app_, "migrate", Migrate,
            "Copy a stopped server's sessions from SQLite to PostgreSQL",
            "  lintel migrate --data /srv/lintel --database "
            "postgresql://db/lintel");
    AddDataFolder(migrate, arguments_);
    AddDatabase(migrate, arguments_)->required();
  }

  // For the shells' completion scripts, so it is not listed.
  void AddComplete() {
    const auto complete = [this](const Arguments&) {
      for (const std::string& name : Completions(app_, typed_)) Print(name);
      return absl::OkStatus();
    };
    Add(app_, "complete", complete, "Print what the last word could become",
        "  lintel complete -- session cr")
        .group("")
        ->add_option("WORD", typed_);
  }

  void AddBuild() {
    CLI::App& build =
        Add(app_, "build", Build, "Build a scene file, with no server",
            "  lintel build layout.json -o house.glb\n"
            "  lintel build layout.json -o house.glb --assets public/ --omit "
            "roofs\n"
            "  lintel build layout.json -o plan.svg --per-level");
    build.add_option("SCENE", arguments_.input, kSceneHelp)->required();
    AddOutput(build);
    build
        .add_option("--report", arguments_.report,
                    "Also write the warnings to this file, as JSON")
        ->type_name("FILE");
    AddSwitches(build, arguments_);
    AddLibraryFlags(build, arguments_);
    AddUnits(build, arguments_);
    AddThreads(build, arguments_);
  }

  void AddBatch() {
    CLI::App& batch =
        Add(app_, "batch", BuildBatch,
            "Build many scenes, and skip those that have not changed",
            "  lintel batch scenes/ -o models/\n"
            "  lintel batch 'projects/*/plan.json' -o models/ --shard 0/8");
    AddBatchFlags(batch, arguments_);
    AddExportFlags(batch, arguments_);
    AddSwitches(batch, arguments_);
    AddLibraryFlags(batch, arguments_);
  }

  void AddSession() {
    CLI::App& session =
        *app_.add_subcommand("session",
                             "Create, list, change and delete sessions")
             ->require_subcommand(1)
             ->footer(
                 "Examples:\n  lintel session create house.json\n"
                 "  lintel session list");
    AddSessionMakers(session);
    CLI::App& list = Add(session, "list", ListSessions, "List the sessions",
                         "  lintel session list --json --label project=oak");
    AddLabels(list, arguments_, "Only those with this label");
    CLI::App& show =
        AddTarget(Add(session, "show", ShowSession, "Describe one session",
                      "  lintel session show house"));
    for (CLI::App* command : {&list, &show}) {
      command->add_flag("--json", arguments_.json,
                        "One session a line, as JSON");
    }
    CLI::App& update = AddTarget(Add(
        session, "update", UpdateSession, "Change a session's labels or expiry",
        "  lintel session update house --label stage=review --ttl 72h"));
    AddLabels(update, arguments_, "Set a label; an empty value removes it");
    AddDuration(update, "--ttl", arguments_.ttl,
                "Delete it this long from now");
    update
        .add_flag("--never-expire", arguments_.never_expire, "Keep it for good")
        ->excludes("--ttl");
    update.add_flag("--lift-quarantine", arguments_.lift_quarantine,
                    "Let the server try to build it again");
    AddTarget(Add(session, "delete", DeleteSession, "Delete a session",
                  "  lintel session delete house"));
    CLI::App& token = AddTarget(Add(
        session, "token", CreateToken, "Print a signed token for one session",
        "  lintel session token house --edit --ttl 15m"));
    token.add_flag("--edit", arguments_.may_edit,
                   "It may edit, as well as view");
    AddDuration(token, "--ttl", arguments_.ttl,
                "How long it lasts; by default an hour");
  }

  void AddSessionMakers(CLI::App& session) {
    CLI::App& create = Add(session, "create", CreateSession,
                           "Create a session, and print its id",
                           "  id=$(lintel session create layout.json)\n"
                           "  lintel session create --id sketch --ephemeral");
    create.add_option("SCENE", arguments_.input, kSceneHelp);
    AddUnits(create, arguments_);
    CLI::App& fork = AddTarget(Add(
        session, "fork", ForkSession, "Copy a session, and print the copy's id",
        "  lintel session fork house --id trial --ttl 2h"));
    for (CLI::App* command : {&create, &fork}) {
      command->add_option("--id", arguments_.new_id, "An id of your own");
      command->add_flag("--ephemeral", arguments_.ephemeral,
                        "Do not store it: it ends with the server");
      AddLabels(*command, arguments_, "A label to find it by");
      AddDuration(*command, "--ttl", arguments_.ttl,
                  "Delete it after this long");
    }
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
    watch.add_flag("--compress", arguments_.compress, "Ask for packed meshes");
    watch.add_flag("--once", arguments_.once, "Stop after the snapshot");
    watch.add_option("--query", arguments_.query,
                     "Only the nodes that this selects");
    AddSubtree(watch);
  }

  void AddSubtree(CLI::App& command) {
    command
        .add_option("--subtree", arguments_.subtree,
                    "Only this node and its descendants")
        ->type_name("ID");
  }

  void AddQuery() {
    CLI::App& query = AddTarget(
        Add(app_, "query", Query, "List the nodes that a query selects",
            "  lintel query house 'Door, Window'\n"
            "  lintel query house Wall+_Mesh-motion --subtree ground --json"));
    query
        .add_option("EXPRESSION", arguments_.query,
                    "Archetypes, with +COMPONENT to require one and -COMPONENT "
                    "to exclude it")
        ->required();
    AddSubtree(query);
    query.add_flag("--json", arguments_.json,
                   "One node a line, with its authored and derived values");
  }

  void AddClock() {
    CLI::App& clock = AddTarget(
        Add(app_, "clock", RunClock,
            "Step, play or pause a session's motion, and print its clock",
            "  lintel clock house --rewind --steps 60\n"
            "  lintel clock house --play"));
    v1::UpdateClockRequest& request = arguments_.clock;
    clock.add_flag_callback(
        "--rewind", [&] { request.set_rewind(true); },
        "Go back to step 0 first");
    clock.add_option_function<uint32_t>(
        "--steps", [&](uint32_t steps) { request.set_steps(steps); },
        "Take this many, of which a second has 60");
    clock.add_flag_callback(
        "--play", [&] { request.set_playing(true); },
        "Follow real time while someone watches");
    clock
        .add_flag_callback(
            "--pause", [&] { request.set_playing(false); }, "Stop doing so")
        ->excludes("--play");
    clock.add_flag("--json", arguments_.json, "Print it as JSON");
  }

  void AddCards() {
    CLI::App& systems =
        Add(app_, "systems", ShowSystems,
            "List this program's systems, or a server's, in order",
            "  lintel systems\n"
            "  lintel systems --graph dot | dot -Tsvg > systems.svg");
    AddChoice(systems, "--graph",
              {{"dot", Graph::kDot}, {"mermaid", Graph::kMermaid}},
              arguments_.graph, "Print their graph instead");
    CLI::App& plugins = Add(app_, "plugins", ShowPlugins,
                            "List this program's plugins, or a server's",
                            "  lintel plugins --server 127.0.0.1:7450");
    for (CLI::App* command : {&systems, &plugins}) {
      command->add_flag("--json", arguments_.json, "One a line, as JSON");
      AddRemoteFlags(*command, arguments_.remote);
    }
  }

  void AddExport() {
    CLI::App& command = Add(app_, "export", Export, "Write a session to a file",
                            "  lintel export house -o house.glb\n"
                            "  lintel export house -o house.lintel.json");
    AddTarget(command);
    AddOutput(command);
  }

  void AddSync() {
    CLI::App& sync = AddTarget(Add(
        app_, "sync", Sync, "Make a session match a scene file, by one batch",
        "  lintel sync house layout.json --follow"));
    sync.add_option("SCENE", arguments_.input, kSceneHelp)->required();
    sync.add_flag("--follow", arguments_.follow,
                  "Do so again each time that the file is saved");
    sync.add_flag("--force", arguments_.force,
                  "Accept a file with no nodes, which deletes them all");
    AddUnits(sync, arguments_);
  }

  CLI::App& AddAnswer(const char* name, const Command& command,
                      const char* summary, const std::string& examples) {
    CLI::App& added = Add(app_, name, command, summary, examples);
    added
        .add_option("SOURCE", arguments_.input,
                    "A scene file, or else a session's id")
        ->required();
    added.add_flag("--json", arguments_.json, "Print the whole answer as JSON");
    AddUnits(added, arguments_);
    AddLibraryFlags(added, arguments_);
    AddRemoteFlags(added, arguments_.remote);
    return added;
  }

  void AddAnswers() {
    CLI::App& quantities =
        AddAnswer("quantities", ShowQuantities,
                  "Sum up lengths, areas, volumes and counts",
                  "  lintel quantities house --by level,kind\n"
                  "  lintel quantities layout.json --by material --csv");
    AddGroupings(quantities, arguments_,
                 "What has a row; by default each kind");
    quantities.add_flag("--csv", arguments_.csv, "Print it as CSV")
        ->excludes("--json");
    CLI::App& rooms =
        AddAnswer("rooms", ShowRooms, "List the rooms that walls enclose",
                  "  lintel rooms house --levels ground");
    AddAnswer("clashes", ShowClashes, "List what collides",
              "  lintel clashes house");
    AddAnswer(
        "fit", CheckPlacement,
        "Tell whether a node would clash, and change nothing",
        R"(  lintel fit house '{"parent":"ground","item":{},"transform":{"position":{"x":2,"z":2}}}')")
        .add_option(
            "NODE", arguments_.query,
            "As Protobuf JSON; with the id of one that exists, its changes")
        ->required();
    CLI::App& ray = AddAnswer(
        "ray", CastRay, "Tell what a ray meets first",
        "  lintel ray house --from 2,10,2 --direction 0,-1,0 --omit roofs");
    AddVector(ray, "--from", *arguments_.ray.mutable_origin(),
              "Where it starts")
        ->required();
    AddVector(ray, "--direction", *arguments_.ray.mutable_direction(),
              "Its direction")
        ->required();
    for (CLI::App* command : {&quantities, &rooms, &ray}) {
      AddScope(*command, arguments_);
    }
  }

  const std::vector<Plugin>& plugins_;
  CLI::App app_;
  Arguments arguments_;
  std::vector<std::string> typed_;
  Command command_ = nullptr;
};

}  // namespace
}  // namespace lintel::cli

int lintel::RunProgram(int argc, char** argv,
                       const std::vector<Plugin>& plugins) {
  // gRPC logs the errors that it also returns, and those are printed once,
  // here.
  absl::InitializeLog();
  absl::SetStderrThreshold(absl::LogSeverity::kFatal);
  const auto engine = cli::MakeEngine(plugins, /*catalogue=*/"", /*assets=*/"");
  if (engine.ok()) return cli::CommandLine(plugins, **engine).Run(argc, argv);
  cli::Report("error", engine.status().message());
  return 1;
}
