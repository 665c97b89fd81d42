#include "formats/pdf/fonts.h"

#include <harfbuzz/hb-subset.h>
#include <harfbuzz/hb.h>
#include <unicode/ubidi.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/uscript.h>

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "formats/decimal.h"
#include "formats/pdf/font_files.h"

namespace lintel::pdf {
namespace {

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

// A font that readers supply. Each of its glyphs is one em wide.
struct Supplied {
  std::string_view name;
  std::string_view encoding;
  std::string_view ordering;
};
enum SuppliedIndex { kChinese, kJapanese, kKorean };
constexpr Supplied kSupplied[] = {
    {"STSong-Light", "UniGB-UTF16-H", "(GB1)/Supplement 4"},
    {"HeiseiKakuGo-W5", "UniJIS-UTF16-H", "(Japan1)/Supplement 5"},
    {"HYGoThic-Medium", "UniKS-UTF16-H", "(Korea1)/Supplement 2"}};

UScriptCode ScriptOf(UChar32 character) {
  UErrorCode ignored = U_ZERO_ERROR;
  return uscript_getScript(character, &ignored);
}

std::optional<SuppliedIndex> LanguageOf(UChar32 character) {
  const UScriptCode script = ScriptOf(character);
  if (script == USCRIPT_HANGUL) return kKorean;
  if (script == USCRIPT_HIRAGANA || script == USCRIPT_KATAKANA) {
    return kJapanese;
  }
  return std::nullopt;
}

std::string Utf8Of(std::u16string_view text) {
  return icu::UnicodeString(text.data(), text.size())
      .toUTF8String<std::string>();
}

std::string DescriptorOf(std::string_view name, std::string_view more) {
  return absl::StrCat(
      "<</Type/FontDescriptor/FontName/", name,
      "/Flags 4/FontBBox[-600 -400 1500 1100]/ItalicAngle 0/Ascent 800"
      "/Descent -200/CapHeight 714/StemV 80",
      more, ">>");
}

std::string CompositeOf(std::string_view name, std::string_view encoding,
                        std::string_view descendant, std::string_view more) {
  return absl::StrCat("<</Type/Font/Subtype/Type0/BaseFont/", name,
                      "/Encoding/", encoding,
                      "/DescendantFonts[<</Type/Font/BaseFont/", name,
                      descendant, ">>]", more, ">>");
}

}  // namespace

// A stretch of text in one font, by its place in the line's UTF-16.
struct Fonts::Run {
  int font;
  int start;
  int end;
};

// One of the program's own fonts, with the glyphs that the file has used.
class Fonts::Embedded {
 public:
  Embedded(std::string_view name, std::string_view file)
      : name_(name.substr(0, name.find('-'))),
        face_(hb_face_create(
                  Owned<hb_blob_t>(
                      hb_blob_create(file.data(), file.size(),
                                     HB_MEMORY_MODE_READONLY, nullptr, nullptr),
                      hb_blob_destroy)
                      .get(),
                  0),
              hb_face_destroy),
        font_(hb_font_create(face_.get()), hb_font_destroy) {
    hb_font_set_scale(font_.get(), 1000, 1000);
  }

  bool is_used() const { return !used_.empty(); }
  bool Has(UChar32 character) const {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(font_.get(), character, &glyph) != 0;
  }

  // Appends a run to `line`. Returns false if the font lacks some of it.
  bool Shape(std::u16string_view text, const Run& run, bool backward,
             Line& line) {
    const Owned<hb_buffer_t> buffer(hb_buffer_create(), hb_buffer_destroy);
    hb_buffer_add_utf16(buffer.get(),
                        reinterpret_cast<const uint16_t*>(text.data()),
                        text.size(), run.start, run.end - run.start);
    hb_buffer_set_direction(buffer.get(),
                            backward ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    // The machine's locale must not change the glyphs.
    hb_buffer_set_language(buffer.get(), hb_language_from_string("und", -1));
    hb_buffer_guess_segment_properties(buffer.get());
    hb_shape(font_.get(), buffer.get(), nullptr, 0);
    unsigned count = 0;
    const hb_glyph_info_t* const glyphs =
        hb_buffer_get_glyph_infos(buffer.get(), &count);
    const hb_glyph_position_t* const places =
        hb_buffer_get_glyph_positions(buffer.get(), &count);
    std::set<uint32_t> clusters = {static_cast<uint32_t>(run.end)};
    for (unsigned i = 0; i < count; ++i) clusters.insert(glyphs[i].cluster);
    bool is_complete = true;
    line.operators += '[';
    for (unsigned i = 0; i < count; ++i) {
      const auto [glyph, cluster] =
          std::pair(glyphs[i].codepoint, glyphs[i].cluster);
      used_.try_emplace(
          glyph, Utf8Of(text.substr(cluster,
                                    *clusters.upper_bound(cluster) - cluster)));
      Show(glyph, places[i], line);
      is_complete &= glyph != 0;
    }
    line.operators += "]TJ ";
    return is_complete;
  }

  // Returns a reference to the font's dictionary.
  std::string Write(Objects& objects) const {
    const std::string name = "LINTEL+" + name_;
    std::string widths;
    std::string map =
        "/CIDInit/ProcSet findresource begin 12 dict begin "
        "begincmap/CMapName/Text def/CMapType 2 def\n"
        "1 begincodespacerange <0000> <FFFF> endcodespacerange\n";
    for (const auto& [glyph, text] : used_) {
      absl::StrAppend(&widths, glyph, "[",
                      hb_font_get_glyph_h_advance(font_.get(), glyph), "]");
      absl::StrAppendFormat(&map, "1 beginbfchar <%04X> <%s> endbfchar\n",
                            glyph, Utf16Hex(text));
    }
    map += "endcmap CMapName currentdict/CMap defineresource pop end end";
    const std::string file = Subset();
    const std::string descriptor = objects.Add(DescriptorOf(
        name,
        "/FontFile2 " +
            objects.AddStream(file, absl::StrCat("/Length1 ", file.size()))));
    const std::string to_text = objects.AddStream(map);
    return objects.Add(
        CompositeOf(name, "Identity-H",
                    absl::StrCat("/Subtype/CIDFontType2/CIDToGIDMap/Identity/"
                                 "CIDSystemInfo<</Registry(Adobe)"
                                 "/Ordering(Identity)/Supplement 0>>/W[",
                                 widths, "]/FontDescriptor ", descriptor),
                    "/ToUnicode " + to_text));
  }

 private:
  // Appends a glyph to the open array of a TJ operator, whose numbers move the
  // pen back.
  void Show(hb_codepoint_t glyph, const hb_glyph_position_t& place,
            Line& line) const {
    std::string& out = line.operators;
    if (place.y_offset != 0) {
      absl::StrAppend(&out, "]TJ ", Decimal(place.y_offset / 1e3, 3), " Ts[");
    }
    if (place.x_offset != 0) absl::StrAppend(&out, " ", -place.x_offset);
    absl::StrAppendFormat(&out, "<%04X>", glyph);
    const int back = hb_font_get_glyph_h_advance(font_.get(), glyph) +
                     place.x_offset - place.x_advance;
    if (back != 0) absl::StrAppend(&out, back);
    if (place.y_offset != 0) out += "]TJ 0 Ts[";
    line.width += place.x_advance / 1e3;
  }

  // Returns a static TrueType font that has only the used glyphs, under their
  // own numbers.
  std::string Subset() const {
    const Owned<hb_subset_input_t> input(hb_subset_input_create_or_fail(),
                                         hb_subset_input_destroy);
    for (const auto& [glyph, text] : used_) {
      hb_set_add(hb_subset_input_glyph_set(input.get()), glyph);
    }
    for (const char* table : {"GSUB", "GPOS", "GDEF", "STAT"}) {
      hb_set_add(
          hb_subset_input_set(input.get(), HB_SUBSET_SETS_DROP_TABLE_TAG),
          hb_tag_from_string(table, 4));
    }
    hb_subset_input_set_flags(input.get(), HB_SUBSET_FLAGS_RETAIN_GIDS |
                                               HB_SUBSET_FLAGS_NO_HINTING |
                                               HB_SUBSET_FLAGS_NOTDEF_OUTLINE);
    hb_subset_input_pin_all_axes_to_default(input.get(), face_.get());
    const Owned<hb_face_t> subset(hb_subset_or_fail(face_.get(), input.get()),
                                  hb_face_destroy);
    const Owned<hb_blob_t> blob(
        hb_face_reference_blob((subset ? subset : face_).get()),
        hb_blob_destroy);
    unsigned size = 0;
    const char* const data = hb_blob_get_data(blob.get(), &size);
    return {data, size};
  }

  const std::string name_;
  const Owned<hb_face_t> face_;
  const Owned<hb_font_t> font_;
  // The text that each glyph first stood for.
  std::map<hb_codepoint_t, std::string> used_;
};

// The font for Latin sorts first, and so is tried first.
Fonts::Fonts() {
  for (const auto& [name, file] : FontFiles()) {
    embedded_.push_back(std::make_unique<Embedded>(name, file));
  }
}

Fonts::~Fonts() = default;

int Fonts::FontOf(int32_t character, int previous, std::u16string_view text) {
  const int count = embedded_.size();
  const bool follows = ScriptOf(character) <= USCRIPT_INHERITED;
  if (follows && previous < count && embedded_[previous]->Has(character)) {
    return previous;
  }
  const int width = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
  const bool is_emoji =
      u_hasBinaryProperty(character, UCHAR_EMOJI_PRESENTATION) != 0;
  if ((width == U_EA_WIDE || width == U_EA_FULLWIDTH) && !is_emoji) {
    std::optional<SuppliedIndex> language = LanguageOf(character);
    for (size_t i = 0; i < text.size() && !language; ++i) {
      language = LanguageOf(text[i]);
    }
    return count + language.value_or(kChinese);
  }
  for (int i = 0; i < count; ++i) {
    if (embedded_[i]->Has(character)) return i;
  }
  return 0;
}

std::vector<Fonts::Run> Fonts::RunsOf(std::u16string_view text, int start,
                                      int end, bool backward) {
  std::vector<Run> runs;
  UScriptCode script = USCRIPT_COMMON;
  for (int next = start; next < end; runs.back().end = next) {
    const int place = next;
    UChar32 character = 0;
    U16_NEXT(text.data(), next, end, character);
    const int font =
        FontOf(character, runs.empty() ? 0 : runs.back().font, text);
    const UScriptCode own =
        ScriptOf(character) > USCRIPT_INHERITED ? ScriptOf(character) : script;
    const bool turns = std::exchange(script, own) != own && place > start;
    if (runs.empty() || runs.back().font != font || turns) {
      runs.push_back({font, place});
    }
  }
  if (backward) std::ranges::reverse(runs);
  return runs;
}

Fonts::Line Fonts::Set(std::string_view utf8) {
  std::string plain(utf8);
  std::ranges::replace_if(plain, absl::ascii_iscntrl, ' ');
  const icu::UnicodeString units = icu::UnicodeString::fromUTF8(plain);
  const std::u16string_view text(units.getBuffer(), units.length());
  UErrorCode error = U_ZERO_ERROR;
  const icu::LocalUBiDiPointer order(ubidi_open());
  ubidi_setPara(order.getAlias(), text.data(), text.size(), UBIDI_DEFAULT_LTR,
                nullptr, &error);
  Line line;
  for (int i = 0, count = ubidi_countRuns(order.getAlias(), &error); i < count;
       ++i) {
    int start = 0;
    int length = 0;
    const bool backward =
        ubidi_getVisualRun(order.getAlias(), i, &start, &length) == UBIDI_RTL;
    for (const Run& run : RunsOf(text, start, start + length, backward)) {
      absl::StrAppend(&line.operators, "/F", run.font, " 1 Tf");
      if (run.font < std::ssize(embedded_)) {
        if (!embedded_[run.font]->Shape(text, run, backward, line)) {
          incomplete_.insert(plain);
        }
        continue;
      }
      supplied_.insert(run.font);
      absl::StrAppend(
          &line.operators, "<",
          Utf16Hex(Utf8Of(text.substr(run.start, run.end - run.start))),
          ">Tj ");
      line.width += units.countChar32(run.start, run.end - run.start);
    }
  }
  // Shaping reorders and joins characters, so the glyphs alone may not give the
  // text back.
  if (std::ranges::any_of(text, [](char16_t unit) { return unit >= 0x300; })) {
    line.operators = absl::StrCat("/Span<</ActualText", TextString(plain),
                                  ">>BDC ", line.operators, "EMC ");
  }
  return line;
}

std::string Fonts::Write(Objects& objects) const {
  std::string names = "<<";
  for (size_t i = 0; i < embedded_.size(); ++i) {
    if (embedded_[i]->is_used()) {
      absl::StrAppend(&names, "/F", i, " ", embedded_[i]->Write(objects));
    }
  }
  for (const int font : supplied_) {
    const auto& [name, encoding, ordering] = kSupplied[font - embedded_.size()];
    const std::string descendant = absl::StrCat(
        "/Subtype/CIDFontType0/CIDSystemInfo<</Registry(Adobe)/Ordering",
        ordering, ">>/FontDescriptor ", objects.Add(DescriptorOf(name, "")));
    absl::StrAppend(&names, "/F", font, " ",
                    objects.Add(CompositeOf(name, encoding, descendant, "")));
  }
  return names + ">>";
}

}  // namespace lintel::pdf
