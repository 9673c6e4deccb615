#!/bin/sh
# Adds this folder's Escarmouche to the user's applications menu.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/icons/hicolor/scalable/apps"
cp "$here/escarmouche.svg" "$data/icons/hicolor/scalable/apps/"
{
    grep -v '^Exec=' "$here/escarmouche.desktop"
    printf 'Exec="%s/escarmouche"\n' "$here"
} > "$data/applications/escarmouche.desktop"
echo "$data/applications/escarmouche.desktop"
