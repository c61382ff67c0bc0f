@tool
extends EditorPlugin
## Godot exports a pack's effect.json as a resource. This adds the effect.bin that is beside it.

var _exporter := PackExporter.new()


func _enter_tree() -> void:
	add_export_plugin(_exporter)


func _exit_tree() -> void:
	remove_export_plugin(_exporter)


class PackExporter:
	extends EditorExportPlugin

	func _get_name() -> String:
		return "Emberline"

	func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
		var data := path.get_basename() + ".bin"
		if path.get_extension() == "json" and FileAccess.file_exists(data):
			add_file(data, FileAccess.get_file_as_bytes(data), false)
