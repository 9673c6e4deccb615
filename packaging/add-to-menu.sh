#!/bin/sh
# Adds this folder's Escarmouche to the user's applications menu, and to "Open with".
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/icons/hicolor/scalable/apps" "$data/mime/packages"
cp "$here/escarmouche.svg" "$data/icons/hicolor/scalable/apps/"
cp "$here/escarmouche.xml" "$data/mime/packages/"
# A desktop entry is unescaped twice, and takes % for the start of a field.
quoted=$(printf '%s' "$here" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
{
    grep -v '^Exec=' "$here/escarmouche.desktop"
    # Through env, as GNOME looks for the program before it turns %% back into %.
    printf 'Exec=env "%s/escarmouche" %%F\n' "$quoted"
} > "$data/applications/escarmouche.desktop"
# A desktop that lacks these two tools has no use for their caches.
update-mime-database "$data/mime" >/dev/null 2>&1 || true
update-desktop-database "$data/applications" >/dev/null 2>&1 || true
echo "$data/applications/escarmouche.desktop"
