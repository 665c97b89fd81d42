#include "absl/strings/str_format.h"
#include "clients/cli/commands.h"
#include "clients/cli/io.h"
#include "wire/status_macros.h"

namespace lintel::cli {
namespace {

struct ClockArguments {
  v1::UpdateClockRequest request;
  bool json = false;
};

absl::Status RunClock(const client::Client& client,
                      const ClockArguments& arguments) {
  ASSIGN_OR_RETURN(const v1::Clock clock,
                   client.UpdateClock(arguments.request));
  Print(arguments.json
            ? ToJson(clock)
            : absl::StrFormat("step %d, %.3f s, %s", clock.step(), clock.time(),
                              clock.playing() ? "playing" : "paused"));
  return absl::OkStatus();
}

}  // namespace

void AddClock(const Commands& commands) {
  auto [command, arguments] = commands.Add(
      "clock", RunClock,
      "Step, play or pause a session's motion, and print its clock",
      "  lintel clock house --rewind --steps 60\n"
      "  lintel clock house --play");
  v1::UpdateClockRequest& request = arguments.request;
  AddSessionId(command, *request.mutable_session_id());
  command.add_flag_callback(
      "--rewind", [&] { request.set_rewind(true); }, "Go back to step 0 first");
  command.add_option_function<uint32_t>(
      "--steps", [&](uint32_t steps) { request.set_steps(steps); },
      "Take this many, of which a second has 60");
  command.add_flag_callback(
      "--play", [&] { request.set_playing(true); },
      "Follow real time while someone watches");
  command
      .add_flag_callback(
          "--pause", [&] { request.set_playing(false); }, "Stop doing so")
      ->excludes("--play");
  command.add_flag("--json", arguments.json, "Print it as JSON");
}

}  // namespace lintel::cli
