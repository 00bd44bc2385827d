#!/bin/sh
# Redraws the pictures of docs/gallery.md and fills in its comparison table.
# Run it on an idle machine, as the table has times.
set -eu
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
mkdir -p docs/images

draw() {
	name=$1 width=$2
	shift 2
	go run "./examples/$name" -o "docs/images/$name.png" -width "$width" "$@"
}

draw characters 500
draw edges 1000
draw creases 900
draw roads 700 -map "$work/roads.geojson"
draw trajectories 1000
draw conformations 500
draw graph 900
draw pipeline 800
draw compare 900 >"$work/report"

{
	sed '/^<!-- table -->$/q' docs/gallery.md
	grep '^|' "$work/report"
	sed -n '/^<!-- end of table -->$/,$p' docs/gallery.md
} >"$work/gallery.md"
cp "$work/gallery.md" docs/gallery.md
