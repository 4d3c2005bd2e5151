"""A bar chart of server CPU per call, as SVG."""

from html import escape

LEFT, WIDTH, ROW = 190, 420, 30


def bar_chart(title, bars):
    """`bars` is a list of (label, microseconds, whether it is the referee's own)."""
    longest, height = max(value for _, value, _ in bars), 50 + ROW * len(bars)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="690" height="{height}" role="img" '
        'font-family="sans-serif" font-size="14" fill="#222">',
        f"<title>{escape(title)}</title>",
        '<rect width="100%" height="100%" fill="#fff"/>',
        f'<text x="{LEFT}" y="24" font-weight="bold">{escape(title)}</text>',
    ]
    for row, (label, value, ours) in enumerate(bars):
        top, length = 40 + ROW * row, round(WIDTH * value / longest)
        colour = "#0b6e4f" if ours else "#a8adb3"
        parts += [
            f'<text x="{LEFT - 10}" y="{top + 16}" text-anchor="end">{escape(label)}</text>',
            f'<rect x="{LEFT}" y="{top}" width="{length}" height="22" fill="{colour}"/>',
            f'<text x="{LEFT + length + 8}" y="{top + 16}">{value:.0f} µs</text>',
        ]
    return "\n".join([*parts, "</svg>\n"])
