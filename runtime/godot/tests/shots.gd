extends SceneTree
## Takes the pictures that godot.test.ts asks for.


func _initialize() -> void:
	var request: Dictionary = JSON.parse_string(OS.get_cmdline_user_args()[0])
	await process_frame
	for shot: Dictionary in request.shots:
		var viewport := SubViewport.new()
		viewport.size = Vector2i(request.width, request.height)
		viewport.own_world_3d = true
		viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		root.add_child(viewport)
		if "flat" in shot:
			_add_2d(viewport, shot)
		else:
			_add_3d(viewport, shot)
		for _frame: int in 3:
			await RenderingServer.frame_post_draw
		viewport.get_texture().get_image().save_png(shot.folder + "/actual.png")
		viewport.queue_free()
	await process_frame
	quit()


func _add_3d(viewport: SubViewport, shot: Dictionary) -> void:
	var effect := EmberlineEffect3D.new()
	var camera := Camera3D.new()
	effect.pack = shot.folder + "/effect.json"
	effect.draw_stage = true
	effect.speed_scale = 0
	effect.prewarm = shot.time
	camera.environment = effect.loaded_pack.make_environment()
	viewport.add_child(effect)
	viewport.add_child(camera)
	effect.match_camera(camera)


func _add_2d(viewport: SubViewport, shot: Dictionary) -> void:
	var effect := EmberlineEffect2D.new()
	var background := ColorRect.new()
	effect.pack = shot.folder + "/effect.json"
	effect.effect.draw_stage = true
	effect.speed_scale = 0
	effect.prewarm = shot.time
	effect.pixels_per_metre = viewport.size.y / shot.flat.metresHigh
	effect.position = viewport.size / 2.0 + Vector2(0, shot.flat.centre * effect.pixels_per_metre)
	background.size = viewport.size
	background.color = effect.effect.loaded_pack.make_environment().background_color
	viewport.add_child(background)
	viewport.add_child(effect)
