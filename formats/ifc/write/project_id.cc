#include "formats/ifc/write/project_id.h"

#include <algorithm>
#include <map>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "formats/ifc/model/text.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"

namespace lintel {
namespace {

// True for an id such as "site_k3v9x0q2m7w1b5zt" or a UUID, whose letters and
// digits alternate as no word's do.
bool LooksRandom(std::string_view id) {
  constexpr size_t kLeastLength = 16;
  constexpr int kLeastChanges = 4;
  id.remove_prefix(id.rfind('_') + 1);
  int changes = 0;
  for (size_t i = 1; i < id.size(); ++i) {
    changes += absl::ascii_isalnum(id[i - 1]) && absl::ascii_isalnum(id[i]) &&
               absl::ascii_isdigit(id[i - 1]) != absl::ascii_isdigit(id[i]);
  }
  return id.size() >= kLeastLength && changes >= kLeastChanges;
}

void AppendContent(const v1::Node& node, std::string& content) {
  if (!node.bindings().empty()) {
    const std::map<std::string, std::string> sorted(node.bindings().begin(),
                                                    node.bindings().end());
    absl::StrAppend(&content, node.id(),
                    absl::StrJoin(sorted, ",", absl::PairFormatter("=")));
    return;
  }
  google::protobuf::io::StringOutputStream sink(&content);
  google::protobuf::io::CodedOutputStream stream(&sink);
  stream.SetSerializationDeterministic(true);
  node.SerializeToCodedStream(&stream);
}

}  // namespace

std::string ProjectIdOf(const Model& model) {
  std::string content;
  for (const ModelNode& node : model.nodes) {
    if (!node.derived && LooksRandom(node.authored->id())) {
      return ifc::GlobalIdOf(node.authored->id());
    }
  }
  for (const ModelNode& node : model.nodes) {
    std::string own;
    if (!node.derived) AppendContent(*node.authored, own);
    content += own;
  }
  return ifc::GlobalIdOf(content);
}

bool IsBlank(const Model& model) {
  return std::ranges::all_of(model.nodes, [](const ModelNode& node) {
    return node.authored->has_site() || node.authored->has_building() ||
           node.authored->has_level();
  });
}

}  // namespace lintel
