#include "analysis/diagnostics.h"

#include "absl/strings/str_cat.h"

namespace lintel {

v1::Diagnostic ToWire(const Diagnostic& diagnostic) {
  v1::Diagnostic wire;
  wire.set_code(diagnostic.code);
  wire.mutable_nodes()->Add(diagnostic.nodes.begin(), diagnostic.nodes.end());
  wire.set_message(diagnostic.message);
  if (diagnostic.note) wire.set_note(true);
  return wire;
}

void AppendWithin(size_t bytes, const Diagnostics& diagnostics,
                  google::protobuf::RepeatedPtrField<v1::Diagnostic>& wire) {
  size_t left_out = 0;
  for (const Diagnostic& diagnostic : diagnostics) {
    v1::Diagnostic entry = ToWire(diagnostic);
    if (entry.ByteSizeLong() > bytes) {
      ++left_out;
      continue;
    }
    bytes -= entry.ByteSizeLong();
    wire.Add(std::move(entry));
  }
  if (left_out == 0) return;
  wire.Add(ToWire(Diagnostic{
      "more-warnings",
      {},
      absl::StrCat(left_out, " more; `lintel build` lists them all")}));
}

}  // namespace lintel
