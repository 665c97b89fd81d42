#include "clients/cli/flags.h"

#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "clients/cli/model_flags.h"
#include "formats/files.h"
#include "kernel/schedule/engine.h"
#include "server/limits/limits.h"
#include "server/web/site.h"

namespace lintel::cli {
namespace {

void ReadFromVariables(CLI::App& flags) {
  for (CLI::Option* flag : flags.get_options()) {
    if (flag == flags.get_help_ptr()) continue;
    flag->envname("LINTEL_" + absl::AsciiStrToUpper(absl::StrReplaceAll(
                                  flag->get_single_name(), {{"-", "_"}})));
  }
}

server::Address AddressOf(const std::string& flag, const std::string& text) {
  const absl::StatusOr<server::Address> address = server::Address::Parse(text);
  if (address.ok()) return *address;
  throw CLI::ValidationError(flag, std::string(address.status().message()));
}

CLI::Option* AddAddress(CLI::App& command, const std::string& name,
                        server::Address& store, const std::string& help) {
  const auto parse = [name, &store](const std::string& text) {
    store = AddressOf(name, text);
  };
  return command.add_option_function<std::string>(name, parse, help)
      ->type_name("HOST:PORT")
      ->default_str(store.ToString());
}

void AddAccessFlags(CLI::App& command, server::ServerOptions& options) {
  const auto add_file = [&](const char* name, std::string& path,
                            const char* help) {
    command.add_option(name, path, help)->type_name("FILE")->group("ACCESS");
  };
  add_file("--tokens", options.access.tokens,
           "Lines of `token SECRET TENANT view|edit|admin`; every call then "
           "needs one");
  add_file("--signing-key", options.access.signing_key,
           "At least 32 random characters, for `session token`");
  add_file("--tls-cert", options.tls.certificate,
           "The server's certificate chain");
  add_file("--tls-key", options.tls.key, "Its private key");
  add_file("--tls-client-ca", options.tls.client_roots,
           "Demand a client certificate that these signed");
  const auto allow = [&options](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) {
      const absl::StatusOr<std::string> origin = server::ParseOrigin(text);
      if (!origin.ok()) {
        throw CLI::ValidationError("--allow-origin",
                                   std::string(origin.status().message()));
      }
      options.allowed_origins.push_back(*origin);
    }
  };
  command
      .add_option_function<std::vector<std::string>>(
          "--allow-origin", allow,
          "A site whose pages may call the server, or its own public address")
      ->type_name("ORIGIN")
      ->delimiter(',')
      ->group("ACCESS");
  command
      .add_flag("--insecure", options.insecure,
                "Listen beyond loopback with no tokens")
      ->group("ACCESS");
}

void AddClusterFlags(CLI::App& command, Arguments& arguments) {
  server::ClusterOptions& options = arguments.serving.cluster;
  AddDatabase(command, arguments)->excludes("--in-memory")->group("REPLICAS");
  command
      .add_option_function<std::string>(
          "--advertise",
          [&options](const std::string& text) {
            options.advertised = AddressOf("--advertise", text);
          },
          "Where other replicas reach this one; by default where it listens")
      ->type_name("HOST:PORT")
      ->group("REPLICAS");
  AddDuration(command, "--lease", options.lease,
              "Its sessions pass to others when it is silent this long")
      ->default_str(absl::FormatDuration(options.lease))
      ->check([](const std::string& text) {
        absl::Duration lease;
        return absl::ParseDuration(text, &lease) && lease >= absl::Seconds(1) &&
                       lease <= absl::Hours(1)
                   ? ""
                   : "must be from 1s to 1h";
      })
      ->group("REPLICAS");
  command
      .add_option("--peer-ca", options.peer_roots,
                  "With TLS, the authorities that sign replicas' certificates")
      ->type_name("FILE")
      ->group("REPLICAS");
  command
      .add_option("--peer-name", options.peer_name,
                  "The name in those certificates, if not each one's host")
      ->type_name("NAME")
      ->group("REPLICAS");
}

double AmountOf(const std::string& flag, const std::string& text) {
  const std::optional<double> amount = server::ParseAmount(text);
  if (amount) return *amount;
  throw CLI::ValidationError(flag, "must be a number such as 500, 1e6 or 2G");
}

void AddShard(CLI::App& command, BatchOptions& options) {
  const auto parse = [&options](const std::string& text) {
    const std::pair<std::string, std::string> parts =
        absl::StrSplit(text, absl::MaxSplits('/', 1));
    if (!absl::SimpleAtoi(parts.first, &options.shard) ||
        !absl::SimpleAtoi(parts.second, &options.shard_count) ||
        options.shard < 0 || options.shard >= options.shard_count) {
      throw CLI::ValidationError("--shard",
                                 "must be I/N, with I from 0 to N - 1");
    }
  };
  command
      .add_option_function<std::string>("--shard", parse,
                                        "Build only this share of the scenes")
      ->type_name("I/N");
}

void AddLimitFlag(CLI::App& command, const Limit& limit, Limits& limits) {
  const std::string name = absl::StrFormat("--max-%s", limit.name);
  const auto parse = [name, limit, &limits](const std::string& text) {
    limits.Set(limit, AmountOf(name, text));
  };
  command
      .add_option_function<std::string>(
          name, parse, absl::StrFormat("The most %s", limit.counts))
      ->type_name("N")
      ->default_str(limit.standard == 0
                        ? "3/4 of all"
                        : absl::StrFormat("%.15g", limit.standard))
      ->group("LIMITS");
}

}  // namespace

void AddThreads(CLI::App& command, Arguments& arguments) {
  command
      .add_option("--threads", arguments.threads,
                  "Threads for geometry; by default one for each core")
      ->check(CLI::Range(1, 256));
}

void AddUnits(CLI::App& command, Arguments& arguments) {
  AddChoice(command, "--units",
            {{"m", v1::UNITS_METRES},
             {"cm", v1::UNITS_CENTIMETRES},
             {"mm", v1::UNITS_MILLIMETRES},
             {"ft", v1::UNITS_FEET},
             {"in", v1::UNITS_INCHES}},
            arguments.units,
            "What the scene's lengths are in; they are converted to metres");
}

void AddLabels(CLI::App& command, Arguments& arguments,
               const std::string& help) {
  const auto parse =
      [&labels = arguments.labels](const std::vector<std::string>& texts) {
        for (const std::string& text : texts) {
          const size_t equals = text.find('=');
          if (equals == std::string::npos) {
            throw CLI::ValidationError("--label", "must be KEY=VALUE");
          }
          labels[text.substr(0, equals)] = text.substr(equals + 1);
        }
      };
  command.add_option_function<std::vector<std::string>>("--label", parse, help)
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
}

void AddDataFolder(CLI::App& command, Arguments& arguments) {
  command
      .add_option("--data", arguments.serving.data_folder,
                  "Where sessions are stored; by default ~/.local/share/lintel")
      ->type_name("DIR")
      ->envname("LINTEL_DATA");
}

CLI::Option* AddDatabase(CLI::App& command, Arguments& arguments) {
  return command
      .add_option(
          "--database", arguments.serving.cluster.database,
          "The PostgreSQL database of the replicas, as postgresql://...")
      ->type_name("URL")
      ->envname("LINTEL_DATABASE");
}

void AddHealthFlags(CLI::App& command, Arguments& arguments) {
  AddAddress(command, "--http", arguments.serving.http,
             "The server's HTTP port");
  ReadFromVariables(command);
}

void AddRemoteFlags(CLI::App& command, Remote& remote) {
  CLI::App& flags = *command.add_option_group("CONNECTION");
  flags.set_help_flag();
  flags.add_option("--server", remote.server, "The server to call")
      ->type_name("HOST:PORT")
      ->capture_default_str()
      ->each([&remote](const std::string&) { remote.named = true; });
  flags.add_option("--token", remote.token,
                   "Prefer the variable, which other users cannot see");
  flags.add_flag("--tls", remote.tls,
                 "Use TLS, and trust the system's authorities");
  flags
      .add_option("--ca", remote.roots, "Use TLS, and trust these authorities")
      ->type_name("FILE");
  flags
      .add_option("--cert", remote.certificate, "A certificate for mutual TLS")
      ->type_name("FILE");
  flags.add_option("--key", remote.key, "Its private key")->type_name("FILE");
  AddDuration(flags, "--wait", remote.wait,
              "How long to keep trying a server that is away; by default a "
              "minute, if it has answered before");
  ReadFromVariables(flags);
}

void AddServeFlags(CLI::App& command, Arguments& arguments) {
  server::ServerOptions& options = arguments.serving;
  AddAddress(command, "--listen", options.grpc,
             "For gRPC; port 0 takes a free one");
  AddAddress(command, "--http", options.http,
             "For the viewer, gRPC-Web, metrics and health; if the default is "
             "taken, a free port")
      ->each([&options](const std::string&) { options.any_http_port = false; });
  AddDataFolder(command, arguments);
  command
      .add_flag("--in-memory", arguments.in_memory,
                "Store nothing: every session ends with the server")
      ->excludes("--data");
  command
      .add_option("--open", arguments.input,
                  "A scene file to open, as a session named after it")
      ->type_name("SCENE");
  AddUnits(command, arguments);
  AddThreads(command, arguments);
  AddDuration(command, "--idle-time", options.idle_time,
              "A stored session that is unused this long leaves memory")
      ->default_str(absl::FormatDuration(options.idle_time));
  AddDuration(command, "--stuck-time", options.stuck_time,
              "Work that takes longer fails the health checks")
      ->default_str(absl::FormatDuration(options.stuck_time));
  AddDuration(command, "--stop-time", arguments.stop_time,
              "The deadline for exiting after SIGTERM")
      ->default_str(absl::FormatDuration(arguments.stop_time));
  AddChoice(command, "--log-level",
            {{"info", absl::LogSeverity::kInfo},
             {"warning", absl::LogSeverity::kWarning},
             {"error", absl::LogSeverity::kError}},
            arguments.log_level,
            "The least that is logged, as JSON on standard error");
  AddLibraryFlags(command, arguments);
  AddAccessFlags(command, options);
  AddClusterFlags(command, arguments);
  for (const Limit& limit : server::AllLimits(arguments.engine->schema)) {
    AddLimitFlag(command, limit, options.limits);
  }
  ReadFromVariables(command);
}

void AddBatchFlags(CLI::App& command, Arguments& arguments) {
  BatchOptions& options = arguments.batch;
  command.add_option("INPUT", options.inputs,
                     "Scene files, folders of them, and quoted patterns");
  command
      .add_option("--manifest", options.manifest,
                  "A list of scene files, one a line")
      ->type_name("FILE");
  command.add_flag("--sessions", options.sessions,
                   "Every session of the server");
  command
      .add_option("-o,--output", arguments.output,
                  "The folder for the outputs and the report")
      ->type_name("DIR")
      ->required();
  command.add_option("--format", options.format, "The suffix of the outputs")
      ->check([](const std::string& suffix) {
        return suffix.find('/') == std::string::npos &&
                       FormatOfName("." + suffix).ok()
                   ? ""
                   : "must be a format's suffix, such as glb or lintel.json";
      })
      ->capture_default_str();
  AddUnits(command, arguments);
  AddThreads(command, arguments);
  AddDuration(command, "--timeout", options.timeout,
              "The longest that one scene may take")
      ->default_str(absl::FormatDuration(options.timeout));
  command
      .add_option_function<std::string>(
          "--memory",
          [&options](const std::string& text) {
            options.memory = AmountOf("--memory", text);
          },
          "The most that one scene may use")
      ->type_name("BYTES")
      ->default_str("4e9, or its share of all if that is less");
  AddShard(command, options);
  command
      .add_option("--compare", options.compare,
                  "List what has changed since this report")
      ->type_name("REPORT");
  AddRemoteFlags(command, arguments.remote);
}

}  // namespace lintel::cli
