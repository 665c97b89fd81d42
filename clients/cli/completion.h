#ifndef LINTEL_CLIENTS_CLI_COMPLETION_H_
#define LINTEL_CLIENTS_CLI_COMPLETION_H_

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

namespace lintel::cli {

// The commands or flags that the last of `words` could be the start of.
inline std::vector<std::string> Completions(const CLI::App& program,
                                            std::vector<std::string> words) {
  const std::string start = words.empty() ? "" : words.back();
  if (!words.empty()) words.pop_back();
  const auto any = [](const CLI::App*) { return true; };
  const CLI::App* command = &program;
  for (const std::string& word : words) {
    for (const CLI::App* below : command->get_subcommands(any)) {
      if (!word.empty() && below->get_name() == word) command = below;
    }
  }
  std::vector<std::string> names;
  // A group of flags is a command with no name.
  std::vector<const CLI::App*> groups = {command};
  for (const CLI::App* below : command->get_subcommands(any)) {
    if (below->get_name().empty()) {
      groups.push_back(below);
    } else if (!below->get_group().empty()) {
      names.push_back(below->get_name());
    }
  }
  if (!start.starts_with('-')) groups.clear();
  for (const CLI::App* group : groups) {
    for (const CLI::Option* flag : group->get_options()) {
      for (const std::string& name : flag->get_lnames()) {
        names.push_back("--" + name);
      }
    }
  }
  std::erase_if(
      names, [&](const std::string& name) { return !name.starts_with(start); });
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

}  // namespace lintel::cli

#endif  // LINTEL_CLIENTS_CLI_COMPLETION_H_
