// Reads any bytes as a table of variants, and as a binding: a line with its
// path, and then its expression.

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "absl/log/check.h"
#include "absl/strings/str_split.h"
#include "formats/csv/table.h"
#include "kernel/scene/bindings.h"
#include "kernel/scene/expression.h"

namespace lintel {
namespace {

void ReadAsTable(std::string_view text) {
  const absl::StatusOr<Table> table = Table::Read(std::string(text));
  if (!table.ok()) return;
  for (const auto& row : table->rows) {
    for (const std::string& cell : row) table->NumberIn(cell).IgnoreError();
  }
}

void ReadAsBinding(std::string_view text) {
  const std::pair<std::string, std::string> parts =
      absl::StrSplit(text, absl::MaxSplits('\n', 1));
  v1::Parameters parameters;
  (*parameters.mutable_by_name())["p"].set_value(2.5);
  (*parameters.mutable_by_name())["q"].set_value(0);
  v1::Node node;
  node.mutable_slab()->mutable_outline()->add_points();
  (*node.mutable_bindings())[parts.first] = parts.second;
  NormalizeBindings(node);
  if (ApplyBindings(parameters, node) || !FollowsBindings(node)) return;
  // The scene's index relies on this: no other parameter affects the result.
  v1::Parameters named;
  for (const std::string_view name : NamesIn(parts.second)) {
    (*named.mutable_by_name())[name] = parameters.by_name().at(name);
  }
  BoundValues values;
  CHECK(!values.Evaluate(node, named));
  CHECK(values.AreIn(node));
}

}  // namespace
}  // namespace lintel

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string text(data, data + size);
  lintel::ReadAsTable(text);
  lintel::ReadAsBinding(text);
  return 0;
}
