#include "analysis/picture/pixels.h"

#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <memory>

#include "absl/strings/str_cat.h"
#include "wire/status_macros.h"

namespace lintel {
namespace {

using JpegCodec = std::unique_ptr<void, void (*)(tjhandle)>;

absl::Status Undecodable(std::string_view kind) {
  return absl::InvalidArgumentError(
      absl::StrCat("it is a ", kind, " that cannot be decoded"));
}

absl::StatusOr<Pixels> BlankPixels(int64_t width, int64_t height) {
  if (width * height > int64_t{8192} * 8192) {
    return absl::OutOfRangeError("it has over 8192 by 8192 pixels");
  }
  return Pixels{static_cast<int>(width), static_cast<int>(height),
                std::vector<uint8_t>(4 * width * height)};
}

absl::StatusOr<Pixels> DecodePng(const uint8_t* file, size_t size) {
  png_image png = {.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, decltype(&png_image_free)> finish(
      &png, png_image_free);
  if (png_image_begin_read_from_memory(&png, file, size) == 0) {
    return Undecodable("PNG");
  }
  ASSIGN_OR_RETURN(Pixels pixels, BlankPixels(png.width, png.height));
  png.format = PNG_FORMAT_RGBA;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  if (png_image_finish_read(&png, nullptr, pixels.bytes.data(), 0, nullptr) ==
      0) {
    return Undecodable("PNG");
  }
  return pixels;
}

absl::StatusOr<Pixels> DecodeJpeg(const uint8_t* file, size_t size) {
  const JpegCodec decoder(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
  tj3Set(decoder.get(), TJPARAM_SCANLIMIT, 100);
  if (tj3DecompressHeader(decoder.get(), file, size) != 0) {
    return Undecodable("JPEG");
  }
  const int width = tj3Get(decoder.get(), TJPARAM_JPEGWIDTH);
  if (width <= 0) return Undecodable("JPEG");
  ASSIGN_OR_RETURN(
      Pixels pixels,
      BlankPixels(width, tj3Get(decoder.get(), TJPARAM_JPEGHEIGHT)));
  if (tj3Decompress8(decoder.get(), file, size, pixels.bytes.data(), 0,
                     TJPF_RGBA) != 0 &&
      tj3GetErrorCode(decoder.get()) == TJERR_FATAL) {
    return Undecodable("JPEG");
  }
  return pixels;
}

absl::StatusOr<Pixels> DecodeWebp(const uint8_t* file, size_t size) {
  int width = 0;
  int height = 0;
  if (WebPGetInfo(file, size, &width, &height) == 0) return Undecodable("WebP");
  ASSIGN_OR_RETURN(Pixels pixels, BlankPixels(width, height));
  if (WebPDecodeRGBAInto(file, size, pixels.bytes.data(), pixels.bytes.size(),
                         4 * width) == nullptr) {
    return Undecodable("WebP");
  }
  return pixels;
}

}  // namespace

absl::StatusOr<Pixels> DecodeImage(std::string_view media_type,
                                   std::string_view file) {
  const auto decode = media_type == "image/png"    ? DecodePng
                      : media_type == "image/webp" ? DecodeWebp
                                                   : DecodeJpeg;
  return decode(reinterpret_cast<const uint8_t*>(file.data()), file.size());
}

std::string EncodePng(const Pixels& pixels, bool alpha) {
  png_image png = {.version = PNG_IMAGE_VERSION,
                   .width = static_cast<png_uint_32>(pixels.width),
                   .height = static_cast<png_uint_32>(pixels.height),
                   .format = alpha ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB};
  std::vector<uint8_t> opaque;
  for (size_t i = 0; !alpha && i < pixels.bytes.size(); i += 4) {
    opaque.insert(opaque.end(), &pixels.bytes[i], &pixels.bytes[i + 3]);
  }
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string file(size, 0);
  const bool written =
      png_image_write_to_memory(&png, file.data(), &size, 0,
                                (alpha ? pixels.bytes : opaque).data(), 0,
                                nullptr) != 0;
  return file.substr(0, written ? size : 0);
}

std::string EncodeJpeg(const Pixels& pixels) {
  const JpegCodec encoder(tj3Init(TJINIT_COMPRESS), tj3Destroy);
  tj3Set(encoder.get(), TJPARAM_QUALITY, 90);
  tj3Set(encoder.get(), TJPARAM_SUBSAMP, TJSAMP_444);
  unsigned char* file = nullptr;
  size_t size = 0;
  const int error =
      tj3Compress8(encoder.get(), pixels.bytes.data(), pixels.width, 0,
                   pixels.height, TJPF_RGBA, &file, &size);
  const std::unique_ptr<void, void (*)(void*)> owner(file, tj3Free);
  return error == 0 ? std::string(file, file + size) : "";
}

}  // namespace lintel
