#include "formats/dxf/layer_names.h"

#include <fnmatch.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"

namespace lintel::dxf {
namespace {

std::string Folded(std::string_view text) {
  return icu::UnicodeString::fromUTF8(text)
      .foldCase()
      .toUTF8String<std::string>();
}

// A layer of a linked drawing has that drawing's name before its own.
std::string OwnNameOf(std::string_view layer) {
  return Folded(layer.substr(layer.find_last_of("$|") + 1));
}

// True if `name` contains one of `words`, which spaces separate.
bool HasAny(std::string_view name, std::string_view words) {
  return std::ranges::any_of(
      std::vector<std::string_view>(absl::StrSplit(words, ' ')),
      [&](std::string_view word) { return absl::StrContains(name, word); });
}

absl::Status NoLayer(std::string_view problem, const Layers& layers) {
  constexpr size_t kMostListed = 40;
  std::vector<std::string> listed;
  for (const auto& [name, layer] : layers) {
    if (layer.curves.empty() || listed.size() == kMostListed) continue;
    listed.push_back(absl::StrCat(name, " (", layer.curves.size(), ")"));
  }
  if (listed.empty()) {
    return absl::InvalidArgumentError(
        "the DXF file has no lines in its model space");
  }
  return absl::InvalidArgumentError(
      absl::StrCat(problem, "; give --layers among those that have lines: ",
                   absl::StrJoin(listed, ", ")));
}

}  // namespace

bool NamesWalls(std::string_view layer) {
  return HasAny(OwnNameOf(layer),
                "wall wand wänd waend mur muur pared paret 墙 壁 стен");
}

Content ContentOf(std::string_view layer) {
  const std::string name = OwnNameOf(layer);
  const auto has = [&](std::string_view words) { return HasAny(name, words); };
  // Short words count only at the start of a word, so "system" has no "stem".
  const auto has_word_from = [&](std::string_view stems) {
    for (const std::string_view stem : absl::StrSplit(stems, ' ')) {
      for (size_t at = name.find(stem); at != std::string::npos;
           at = name.find(stem, at + 1)) {
        if (at == 0 || !absl::ascii_isalpha(name[at - 1])) return true;
      }
    }
    return false;
  };
  if (has("a-roof hatch schraff hachur fndn") ||
      has_word_from("elev sect patt dim stem found")) {
    return Content::kOther;
  }
  const bool walls = NamesWalls(layer);
  if (!walls && has("room area space raum räume pièce local 房间")) {
    return Content::kRooms;
  }
  if (has("text") || has_word_from("iden anno tag")) return Content::kOther;
  const bool doors = has("door tür tuer porte puerta porta deur 门 двер");
  const bool windows = has(
      "window glaz fenster fenêtre fenetre ventana finestr janela raam 窗 окн");
  if ((doors && windows) || has("opening öffnung")) return Content::kOpenings;
  if (doors || windows) return doors ? Content::kDoors : Content::kWindows;
  if (has("cols colum colon stütze poteau pilar kolom 柱 колон")) {
    return Content::kColumns;
  }
  if (has("header wall-head sturz")) return Content::kHeaders;
  return walls ? Content::kWalls : Content::kOther;
}

absl::StatusOr<std::vector<std::string>> WallLayersOf(
    const Layers& layers, absl::Span<const std::string> patterns) {
  std::vector<std::string> drawn;
  for (const auto& [name, layer] : layers) {
    if (!layer.curves.empty()) drawn.push_back(name);
  }
  if (patterns.size() > 256) {
    return absl::InvalidArgumentError("layers may have at most 256 names");
  }
  std::set<std::string> chosen;
  for (const std::string& pattern : patterns) {
    bool found = false;
    const std::string glob =
        absl::StrReplaceAll(Folded(pattern), {{"[", "[[]"}, {"?", "[?]"}});
    for (const std::string& name : drawn) {
      if (fnmatch(glob.c_str(), Folded(name).c_str(), FNM_NOESCAPE) != 0) {
        continue;
      }
      chosen.insert(name);
      found = true;
    }
    if (!found) {
      return NoLayer(absl::StrCat("no layer \"", pattern, "\" has lines"),
                     layers);
    }
  }
  if (!patterns.empty()) return std::vector(chosen.begin(), chosen.end());
  if (drawn.size() == 1) return drawn;
  std::erase_if(drawn, [&](const std::string& name) {
    return layers.at(name).is_hidden || (ContentOf(name) != Content::kWalls &&
                                         ContentOf(name) != Content::kHeaders);
  });
  if (drawn.empty()) {
    return NoLayer("no visible layer of the DXF file is named for walls",
                   layers);
  }
  return drawn;
}

}  // namespace lintel::dxf
