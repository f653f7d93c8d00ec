#!/bin/sh
# Puts Colloc in this user's menu and makes it open .colloc files. Run it again if you move this folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
install -D -m 644 "$here/icon.svg" "$data/icons/hicolor/scalable/apps/colloc.svg"
install -D -m 644 "$here/colloc-mime.xml" "$data/mime/packages/colloc.xml"
install -D -m 644 "$here/colloc.desktop" "$data/applications/colloc.desktop"
# The escapes that a desktop entry needs inside a quoted path.
program=$(printf %s "$here/colloc" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')
printf 'Exec="%s" %%F\n' "$program" >> "$data/applications/colloc.desktop"
update-mime-database "$data/mime"
if command -v update-desktop-database > /dev/null; then update-desktop-database "$data/applications"; fi
echo "Colloc is in your menu."
