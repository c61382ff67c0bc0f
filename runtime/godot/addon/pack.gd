@tool
class_name EmberlinePack
extends RefCounted
## A loaded pack. Nodes that play the same file share one. Keep one in a variable to load it ahead
## of time.

const Runtime := preload("runtime.gd")

static var _loaded: Dictionary[String, WeakRef] = {}

var runtime: Runtime = Runtime.shared()
var path: String
## Why it did not load, or an empty string.
var error: String
## The artist's value of each parameter: a float, a Color, or null for a trigger.
var parameters: Dictionary[String, Variant] = {}
## The effect's id in the engine, and the scene's settings for light and tone mapping.
var info: Dictionary = {}
var _modified_time: int


func _init(file: String) -> void:
	path = file
	_modified_time = FileAccess.get_modified_time(path)
	var data_path := path.get_basename() + ".bin"
	for needed: String in [path, data_path]:
		if not FileAccess.file_exists(needed):
			error = "%s: there is no such file" % needed
			return
	var json := FileAccess.get_file_as_bytes(path)
	var loaded: Variant = runtime.engine.load_effect(json, FileAccess.get_file_as_bytes(data_path))
	if loaded == null:
		error = "%s: %s" % [path, runtime.engine.error()]
		return
	info = loaded
	for parameter: Dictionary in info.parameters:
		var value: PackedFloat32Array = parameter.value
		var by_type := [value[0], Color(value[0], value[1], value[2], value[3]), null]
		parameters[parameter.name] = by_type[parameter.type]


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and info:
		runtime.engine.destroy(info.id)


## Takes the path or the UID of an effect.json.
static func open(file: String) -> EmberlinePack:
	file = ResourceUID.ensure_path(file)
	var pack: EmberlinePack = _loaded[file].get_ref() if file in _loaded else null
	if not pack or pack.error or (Engine.is_editor_hint() and pack.is_outdated()):
		pack = EmberlinePack.new(file)
		_loaded[file] = weakref(pack)
	return pack


func is_outdated() -> bool:
	return FileAccess.get_modified_time(path) != _modified_time


## The nearest that Godot has to the scene's background, exposure, tone mapping and bloom.
func make_environment() -> Environment:
	var environment := Environment.new()
	if error:
		return environment
	var background: Vector3 = info.background
	var exposure: float = info.exposure
	environment.background_mode = Environment.BG_COLOR
	environment.background_color = Color(background.x, background.y, background.z).linear_to_srgb()
	environment.tonemap_exposure = pow(2, exposure)
	if info.tone_map:
		environment.tonemap_mode = Environment.TONE_MAPPER_ACES
		environment.tonemap_white = 6
	environment.glow_enabled = info.bloom > 0
	environment.glow_blend_mode = Environment.GLOW_BLEND_MODE_ADDITIVE
	environment.glow_normalized = true
	environment.glow_intensity = info.bloom
	environment.glow_hdr_threshold = info.bloom_threshold
	return environment
