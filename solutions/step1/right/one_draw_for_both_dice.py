import secrets

lines = []
for _ in range(5):
    left, right = divmod(secrets.randbelow(36), 6)
    lines.append("Player rolled %d + %d = %d." % (left + 1, right + 1, left + right + 2))
print("\n".join(lines))
