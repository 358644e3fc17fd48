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
