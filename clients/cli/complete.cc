#include <set>
#include <string>
#include <vector>

#include "clients/cli/commands.h"
#include "clients/cli/io.h"

namespace lintel::cli {
namespace {

struct CompleteArguments {
  const CLI::App* program = nullptr;
  std::vector<std::string> words;
};

// Prints the commands or flags that start with the last word. For example,
// the words "session" and "cr" give "create".
absl::Status Complete(const CompleteArguments& arguments) {
  std::vector<std::string> words = arguments.words;
  const std::string start = words.empty() ? "" : words.back();
  if (!words.empty()) words.pop_back();
  const auto any = [](const CLI::App*) { return true; };
  const CLI::App* command = arguments.program;
  for (const std::string& word : words) {
    for (const CLI::App* below : command->get_subcommands(any)) {
      if (!word.empty() && below->get_name() == word) command = below;
    }
  }
  std::set<std::string> names;
  // CLI11 keeps a group of flags, such as CONNECTION, as a nameless command.
  std::vector<const CLI::App*> groups = {command};
  for (const CLI::App* below : command->get_subcommands(any)) {
    if (below->get_name().empty()) {
      groups.push_back(below);
    } else if (!below->get_group().empty()) {
      names.insert(below->get_name());
    }
  }
  if (!start.starts_with('-')) groups.clear();
  for (const CLI::App* group : groups) {
    for (const CLI::Option* flag : group->get_options()) {
      for (const std::string& name : flag->get_lnames()) {
        names.insert("--" + name);
      }
    }
  }
  for (const std::string& name : names) {
    if (name.starts_with(start)) Print(name);
  }
  return absl::OkStatus();
}

}  // namespace

void AddComplete(const Commands& commands) {
  auto [command, arguments] = commands.Add(
      "complete", Complete, "Print what the last word could become",
      "  lintel complete -- session cr");
  arguments.program = &commands.parent;
  // Only the shells' completion scripts call this command, so --help omits it.
  command.group("");
  command.add_option("WORD", arguments.words);
}

}  // namespace lintel::cli
