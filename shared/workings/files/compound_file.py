"""Takes one stream out of a Microsoft compound file, the container of XLS. Every chain of sectors is bounded."""

from array import array
from collections.abc import Iterator, Sequence
from struct import unpack_from

_HEADER_FAT_SECTORS = 109
_ENTRY_BYTES = 128
_MINI_SECTOR_BYTES = 64
_STREAM = 2


class CompoundFile:
    """Raises `ValueError`, `IndexError` or `struct.error` if the file is damaged."""

    def __init__(self, content: bytes) -> None:
        (shift,) = unpack_from("<H", content, 30)
        if shift not in (9, 12):
            raise ValueError("No such size of sector.")
        self._size = 1 << shift
        self._sectors = memoryview(content)[self._size :]
        directory_at, _, self._mini_below, self._mini_fat_at, _, more_fat_at = unpack_from("<6i", content, 48)
        self._fat = self._table(list(self._fat_sectors(content, more_fat_at)))
        directory = _follow(self._sectors, self._size, self._fat, directory_at)
        entries = [unpack_from("<64sHB49xiI", directory, at) for at in range(0, len(directory), _ENTRY_BYTES)]
        self._mini_stream_at = entries[0][3]
        self.streams: dict[str, tuple[int, int]] = {
            name[: max(0, length - 2)].decode("utf-16-le", "replace").lower(): (start, size)
            for name, length, kind, start, size in reversed(entries)
            if kind == _STREAM
        }

    def read(self, name: str) -> bytes:
        start, size = self.streams[name]
        if size >= self._mini_below:
            return _follow(self._sectors, self._size, self._fat, start)[:size]
        mini_stream = _follow(self._sectors, self._size, self._fat, self._mini_stream_at)
        mini_fat = array("i", _follow(self._sectors, self._size, self._fat, self._mini_fat_at))
        return _follow(memoryview(mini_stream), _MINI_SECTOR_BYTES, mini_fat, start)[:size]

    def _fat_sectors(self, content: bytes, more_at: int) -> Iterator[int]:
        yield from unpack_from(f"<{_HEADER_FAT_SECTORS}i", content, 76)
        per_sector = self._size // 4
        for _ in range(len(content) // self._size // per_sector // (per_sector - 1) + 1):
            if more_at < 0:
                return
            *sectors, more_at = self._table([more_at])
            yield from sectors

    def _table(self, sectors: Sequence[int]) -> Sequence[int]:
        size = self._size
        return array("i", b"".join(self._sectors[at * size : (at + 1) * size] for at in sectors if at >= 0))


def _follow(sectors: memoryview, size: int, fat: Sequence[int], at: int) -> bytes:
    parts: list[memoryview] = []
    while at >= 0:
        if len(parts) * size > len(sectors):
            raise ValueError("The chain of sectors is a loop.")
        parts.append(sectors[at * size : (at + 1) * size])
        at = fat[at]
    return b"".join(parts)
