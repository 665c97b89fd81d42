#include "formats/ifc/model/step_writer.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "formats/decimal.h"
#include "formats/ifc/model/text.h"

namespace lintel::ifc {
namespace {

constexpr size_t kLongestLabel = 255;

}  // namespace

// A real number always has a point: 2 is written as "2.".
void StepWriter::Put(double number) {
  const std::string text = Decimal(number, 9);
  absl::StrAppend(&line_, text, absl::StrContains(text, '.') ? "," : ".,");
}

void StepWriter::Put(int64_t number) { absl::StrAppend(&line_, number, ","); }

void StepWriter::Put(bool flag) { line_ += flag ? ".T.," : ".F.,"; }

void StepWriter::Put(Ref ref) {
  ref ? absl::StrAppend(&line_, "#", ref.number, ",") : Put(Unused{});
}

void StepWriter::Put(Enum word) {
  word.word.empty() ? Put(Unused{})
                    : absl::StrAppend(&line_, ".", word.word, ".,");
}

void StepWriter::Put(Vec2 point) { PutList(std::array{point.x, point.y}); }

void StepWriter::Put(const Vec3& point) {
  PutList(std::array{point.x, point.y, point.z});
}

void StepWriter::Put(const Label& text) {
  if (text.empty()) return Put(Unused{});
  AppendString(text, kLongestLabel, line_);
  line_ += ',';
}

// A property's text is written whole, and its number with 15 digits.
void StepWriter::Put(const Select& select) {
  const auto put = [this](const auto& value) { this->Put(value); };
  if (select.type.empty()) return std::visit(put, select.value);
  Open(select.type);
  const double* const number = std::get_if<double>(&select.value);
  if (const auto* text = std::get_if<std::string>(&select.value)) {
    AppendString(*text, text->size(), line_);
    line_ += ',';
  } else if (number != nullptr) {
    std::string digits = absl::StrFormat("%.15G,", *number);
    if (!absl::StrContains(digits, '.')) {
      digits.insert(digits.find_first_of("E,"), ".");
    }
    line_ += digits;
  } else {
    std::visit(put, select.value);
  }
  Close();
}

void StepWriter::Put(const Remaining& remaining) {
  for (const Select& value : remaining.values) Put(value);
}

void StepWriter::Open(std::string_view name) {
  for (const char letter : name) line_ += absl::ascii_toupper(letter);
  line_ += '(';
}

void StepWriter::Close() {
  line_.back() = ')';
  line_ += ',';
}

Ref StepWriter::AddLine() {
  line_.back() = ';';
  absl::StrAppend(&data_, "#", ++count_, "=", line_, "\n");
  return {count_};
}

// The header's date is fixed, so that equal scenes give equal files.
std::string StepWriter::Finish() const {
  return absl::StrCat(R"(ISO-10303-21;
HEADER;
FILE_DESCRIPTION(('ViewDefinition [DesignTransferView_V1.0]'),'2;1');
FILE_NAME('','1970-01-01T00:00:00',(''),(''),'Lintel','Lintel','');
FILE_SCHEMA(('IFC4'));
ENDSEC;
DATA;
)",
                      data_, "ENDSEC;\nEND-ISO-10303-21;\n");
}

}  // namespace lintel::ifc
