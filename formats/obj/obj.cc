#include "formats/obj/obj.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "analysis/color.h"
#include "analysis/placed.h"
#include "formats/decimal.h"
#include "kernel/geometry/work.h"

namespace lintel {
namespace {

constexpr size_t kMostBytes = size_t{2} << 30;

// Replaces with '_' each character that would end an OBJ line, continue it or
// begin a comment.
std::string OnOneLine(std::string text) {
  std::ranges::replace_if(
      text,
      [](char c) { return absl::ascii_iscntrl(c) || c == '\\' || c == '#'; },
      '_');
  return text;
}

// Gives each material a name of one word, in the order in which they come.
class Palette {
 public:
  explicit Palette(const Model& model) : model_(model) {}

  const std::string& NameOf(const ModelNode& node, std::string_view slot) {
    const auto [id, material] = model_.PaintOf(node, slot);
    const auto [entry, added] = places_.try_emplace(id, list_.size());
    if (added) {
      std::string name = id.empty() ? "plain" : OnOneLine(id);
      std::ranges::replace(name, ' ', '_');
      while (!names_.insert(name).second) name += '_';
      list_.emplace_back(std::move(name), material);
    }
    return list_[entry->second].first;
  }

  const auto& list() const { return list_; }

 private:
  const Model& model_;
  absl::flat_hash_map<std::string, size_t> places_;
  absl::flat_hash_set<std::string> names_;
  std::vector<std::pair<std::string, const v1::Material*>> list_;
};

template <typename Visit>
void ForEachPart(const Model& model, Visit visit) {
  for (const PlacedNode& placed : PlaceVisible(model)) {
    for (const Part& part : placed.node->parts.list) {
      if (!part.is_annotation()) visit(placed, part);
    }
  }
}

void AppendLine(std::string_view word, std::initializer_list<double> numbers,
                int places, std::string& out) {
  out += word;
  for (const double number : numbers) {
    absl::StrAppend(&out, " ", Decimal(number, places));
  }
  out += '\n';
}

void AppendVertices(const Mesh& mesh, const Matrix& placement,
                    std::string& out) {
  const Matrix turn = NormalMatrixOf(placement);
  for (size_t i = 0; i < mesh.positions.size(); ++i) {
    const Vec3 p = placement.Apply(ToVec3(mesh.positions[i]));
    const Vec3 n = Normalized(turn.ApplyLinear(ToVec3(mesh.normals[i])));
    AppendLine("v", {p.x, p.y, p.z}, 7, out);
    AppendLine("vn", {n.x, n.y, n.z}, 4, out);
    AppendLine("vt", {mesh.uvs[i][0], 1 - mesh.uvs[i][1]}, 5, out);
  }
}

}  // namespace

absl::Status WriteObj(const Model& model, const v1::ExportOptions& options,
                      Diagnostics&, Sink& sink) {
  std::string file = options.material_file();
  std::ranges::replace_if(file, absl::ascii_iscntrl, '_');
  std::string out =
      absl::StrCat("mtllib ", file.empty() ? "model.mtl" : file, "\n");
  Palette palette(model);
  size_t first = 1;
  size_t written = 0;
  ForEachPart(model, [&](const PlacedNode& placed, const Part& part) {
    if (written > kMostBytes || Work::Halted()) return;
    const bool is_trim = part.role == Part::Role::kTrim;
    if (is_trim || &part == placed.node->parts.list.data()) {
      const std::string name =
          placed.title() == placed.id()
              ? placed.id()
              : absl::StrCat(placed.title(), " (", placed.id(), ")");
      absl::StrAppend(&out, "o ", OnOneLine(name), is_trim ? " trim\n" : "\n");
    }
    const Matrix placement = placed.world * Matrix::Of(part.transform);
    AppendVertices(*part.mesh, placement, out);
    for (const Mesh::Section& section : part.mesh->sections) {
      absl::StrAppend(&out, "usemtl ",
                      palette.NameOf(*placed.node, section.slot), "\n");
      ForEachTriangle(*part.mesh, section, placement, [&](auto... corners) {
        out += 'f';
        (absl::StrAppend(&out, " ", first + corners, "/", first + corners, "/",
                         first + corners),
         ...);
        out += '\n';
      });
    }
    first += part.mesh->positions.size();
    written += out.size();
    sink.Append(out);
    out.clear();
  });
  if (written > kMostBytes) {
    return absl::OutOfRangeError(
        "the OBJ would be over 2 GiB; choose fewer levels, or omit items");
  }
  sink.Append(out);
  return absl::OkStatus();
}

absl::StatusOr<std::string> WriteMtl(const Model& model) {
  Palette palette(model);
  ForEachPart(model, [&](const PlacedNode& placed, const Part& part) {
    for (const Mesh::Section& section : part.mesh->sections) {
      palette.NameOf(*placed.node, section.slot);
    }
  });
  std::string out;
  for (const auto& [name, material] : palette.list()) {
    const auto [red, green, blue] = RgbOf(material->color());
    absl::StrAppend(&out, "newmtl ", name, "\n");
    AppendLine("Kd", {red, green, blue}, 4, out);
    AppendLine("d", {material->opacity()}, 4, out);
    AppendLine("Pr", {material->roughness()}, 4, out);
    AppendLine("Pm", {material->metalness()}, 4, out);
  }
  return out;
}

}  // namespace lintel
