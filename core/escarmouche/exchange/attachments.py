"""The files that a PDF carries."""

import pypdfium2

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.exchange.limits import LARGEST_FILE_MB, MOST_ARCHIVE_MEMBERS
from escarmouche.exchange.pdfium import opened_pdf


def attached_files(content: bytes) -> dict[str, bytes]:
    """Those that may be exchange files, by name."""
    files: dict[str, bytes] = {}
    try:
        with opened_pdf(content) as pdf:
            for index in range(min(pdf.count_attachments(), MOST_ARCHIVE_MEMBERS)):
                attachment = pdf.get_attachment(index)
                if (name := attachment.get_name()).lower().endswith(".json"):
                    files[name if name not in files else f"{index} {name}"] = bytes(
                        attachment.get_data()
                    )
                if sum(map(len, files.values())) > LARGEST_FILE_MB * 2**20:
                    raise InputError(
                        Message("The file is larger than {size} MB.", size=LARGEST_FILE_MB)
                    )
    except (pypdfium2.PdfiumError, UnicodeError):
        raise InputError(Message("The PDF is damaged, cut off or locked.")) from None
    if not files:
        raise InputError(
            Message(
                "This PDF carries no sheet and no list. Only those that Escarmouche saves do, and "
                "printing one again removes it."
            )
        )
    return files
