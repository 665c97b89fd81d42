"""Fetching textures' images from the server's folder of assets."""

from dataclasses import dataclass, field

from lintel._attempts import Attempts
from lintel._errors import UnavailableError
from lintel.v1.service_pb2 import ReadImageRequest, ReadImageResponse


@dataclass(frozen=True)
class Image:
    """An image file's `content`, and its `media_type`, such as "image/png"."""

    content: bytes = field(repr=False)
    media_type: str


async def read_image(attempts: Attempts, uri: str) -> Image:
    content = bytearray()
    while True:
        request = ReadImageRequest(uri=uri, offset=len(content))
        piece = await attempts.call("ReadImage", request, ReadImageResponse)
        content += piece.data
        if len(content) >= piece.size:
            return Image(bytes(content), piece.media_type)
        if not piece.data:
            raise UnavailableError("the server sent only part of the image")
