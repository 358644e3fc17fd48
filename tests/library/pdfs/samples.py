def pdf(title="Pairing Socks at Scale", *lines):
    """A page with a large title, and some small lines below it."""
    lines = [*lines, "1 Introduction", *["Socks come in pairs, and bells come alone."] * 5]
    shown = [(18, title), *((10, line) for line in lines)] if title else []
    text = "".join(
        f"BT /F {size} Tf 72 {720 - 30 * row} Td ({line}) Tj ET\n"
        for row, (size, line) in enumerate(shown)
    )
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources"
        " << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> >>",
        f"<< /Length {len(text)} >>\nstream\n{text}endstream",
    ]
    body = "".join(f"{number} 0 obj\n{body}\nendobj\n" for number, body in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R >>\n%%EOF\n".encode()


def document(pages, annotations="", info=""):
    """Pages of lines, in a font whose letters are 6 points wide. Lines start at (72, 720)."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>",
    ]
    for number, lines in enumerate(pages):
        sized = [line if isinstance(line, tuple) else (10, line) for line in lines]
        text = "".join(
            f"BT /F {size} Tf 72 {720 - 20 * row} Td ({line}) Tj ET\n"
            for row, (size, line) in enumerate(sized)
        )
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents {len(objects) + 2} 0 R"
            f" /Resources << /Font << /F 3 0 R >> >> /Annots [{'' if number else annotations}] >>",
            f"<< /Length {len(text)} >>\nstream\n{text}endstream",
        ]
    objects.append(f"<< {info} >>")
    body = "".join(f"{number} 0 obj\n{body}\nendobj\n" for number, body in enumerate(objects, 1))
    trailer = f"<< /Root 1 0 R /Info {len(objects)} 0 R >>"
    return f"%PDF-1.4\n{body}trailer\n{trailer}\n%%EOF\n".encode("cp1252")


def mark(row, start, end, comment="", kind="Highlight"):
    """An annotation over some letters of a line of `document`."""
    left, right, bottom, top = 72 + 6 * start, 72 + 6 * end, 717 - 20 * row, 729 - 20 * row
    return (
        f"<< /Subtype /{kind} /Rect [{left} {bottom} {right} {top}] /C [1 1 0]"
        f" /Contents ({comment})"
        f" /QuadPoints [{left} {top} {right} {top} {left} {bottom} {right} {bottom}] >>"
    )
