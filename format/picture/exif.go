package picture

import (
	"bytes"
	"encoding/binary"
)

// upright is the EXIF orientation of a picture that is stored as it is shown.
const upright = 1

// exifOrientation returns the orientation that a JPEG states, from 1 to 8.
func exifOrientation(jpeg []byte) int {
	for rest := jpeg[2:]; len(rest) >= 4 && rest[0] == 0xff; {
		end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if end < 4 || end > len(rest) {
			break
		}
		if tiff, ok := bytes.CutPrefix(rest[4:end], []byte("Exif\x00\x00")); ok && len(tiff) >= 8 {
			return tiffOrientation(tiff)
		}
		rest = rest[end:]
	}
	return upright
}

func tiffOrientation(tiff []byte) int {
	const orientationTag, entrySize = 0x112, 12
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := tiff[min(int64(order.Uint32(tiff[4:])), int64(len(tiff)-2)):]
	for count, entry := order.Uint16(directory), directory[2:]; count > 0 && len(entry) >= entrySize; count, entry = count-1, entry[entrySize:] {
		if value := order.Uint16(entry[8:]); order.Uint16(entry) == orientationTag && value >= 1 && value <= 8 {
			return int(value)
		}
	}
	return upright
}

// turned returns p as it is shown under an EXIF orientation.
func (p plane) turned(orientation int) plane {
	if orientation == upright {
		return p
	}
	swap := orientation >= 5
	flipX := orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8
	flipY := orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7
	shown := newPlane(p.width, p.height)
	if swap {
		shown.width, shown.height = p.height, p.width
	}
	for y := range p.height {
		for x, level := range p.row(y) {
			u, v := x, y
			if flipX {
				u = p.width - 1 - x
			}
			if flipY {
				v = p.height - 1 - y
			}
			if swap {
				u, v = v, u
			}
			shown.row(v)[u] = level
		}
	}
	return shown
}
