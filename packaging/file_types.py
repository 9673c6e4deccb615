"""The files that Escarmouche opens, declared as each system wants them."""

from dataclasses import dataclass

APPLICATION_ID = "escarmouche.Escarmouche"


@dataclass(frozen=True)
class FileType:
    """A double click opens one that `is_own`. The others only offer us under "Open with"."""

    name: str
    mime: str
    suffixes: tuple[str, ...]
    is_own: bool = False

    @property
    def is_new(self) -> bool:
        """Whether a Linux desktop has to be told of it."""
        return self.mime.startswith("application/x-")


_SPREADSHEET = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FILE_TYPES = (
    FileType("Escarmouche", "application/x-escarmouche", ("escarmouche",), is_own=True),
    FileType(
        "BattleScribe", "application/x-battlescribe", ("cat", "catz", "gst", "gstz", "ros", "rosz")
    ),
    FileType("Universal VTT", "application/x-universal-vtt", ("dd2vtt", "df2vtt", "uvtt")),
    FileType("T3", "application/x-t3-gopp", ("gip", "gep")),
    FileType("JPEG", "image/jpeg", ("jpg", "jpeg")),
    FileType("PNG", "image/png", ("png",)),
    FileType("WebP", "image/webp", ("webp",)),
    FileType("Markdown", "text/markdown", ("md",)),
    FileType("JSON", "application/json", ("json",)),
    FileType("CSV", "text/csv", ("csv",)),
    FileType("Excel", _SPREADSHEET, ("xlsx",)),
    FileType("OpenDocument", "application/vnd.oasis.opendocument.spreadsheet", ("ods",)),
)


def macos_properties() -> dict[str, object]:
    return {
        "CFBundleExecutable": "escarmouche",
        "LSBackgroundOnly": False,
        "CFBundleLocalizations": ["en", "fr"],  # else the system's own dialogs stay in English
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": each.name,
                "CFBundleTypeExtensions": list(each.suffixes),
                "CFBundleTypeRole": "Viewer",
                "LSHandlerRank": "Owner" if each.is_own else "Alternate",
            }
            for each in FILE_TYPES
        ],
    }


def desktop_line() -> str:
    return f"MimeType={''.join(f'{each.mime};' for each in FILE_TYPES)}\n"


def mime_package() -> str:
    lines = ['<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">']
    for each in (each for each in FILE_TYPES if each.is_new):
        lines += [f'  <mime-type type="{each.mime}">', f"    <comment>{each.name}</comment>"]
        lines += [f'    <glob pattern="*.{suffix}"/>' for suffix in each.suffixes]
        lines.append("  </mime-type>")
    return "\n".join([*lines, "</mime-info>", ""])


def nsis_lines() -> str:
    return "".join(
        f"!insertmacro FileType {suffix} {int(each.is_own)}\n"
        for each in FILE_TYPES
        for suffix in each.suffixes
    )
