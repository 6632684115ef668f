extends "res://kit.gd"


func listen(area, log):
	for event in ["body_entered", "body_exited", "area_entered", "area_exited"]:
		area.connect(event, func(other): log.append([event, other]))
	return area


func test_a_body_enters_once_and_leaves_once():
	var log = []
	var area = listen(add(Area3D.new(), box(2), Vector3.ZERO), log)
	attach(area, box(2), Vector3(2, 0, 0))
	var ball = weightless(sphere(0.1), Vector3(-2, 0, 0), {linear_velocity = Vector3(6, 0, 0)})
	await ticks(20)
	equal(area.get_overlapping_bodies(), [ball])
	await ticks(45)
	equal(log, [["body_entered", ball], ["body_exited", ball]])
	near(ball.linear_velocity.x, 6, 1e-5)


func test_an_area_sees_statics_characters_and_areas_in_its_mask():
	var area = add(Area3D.new(), sphere(5), Vector3.ZERO, {collision_mask = 2})
	var wall = fixed(box(), Vector3(2, 0, 0), {collision_layer = 2})
	var player = add(CharacterBody3D.new(), box(), Vector3(-2, 0, 0), {collision_layer = 2})
	var other = add(Area3D.new(), box(), Vector3.ZERO, {collision_layer = 2})
	fixed(box(), Vector3(0, 2, 0), {collision_mask = 255})
	add(Area3D.new(), box(), Vector3.ZERO, {collision_layer = 2, monitorable = false})
	await ticks(3)
	check(area.overlaps_body(wall) and area.overlaps_body(player) and area.get_overlapping_bodies().size() == 2)
	equal(area.get_overlapping_areas(), [other])
	other.position.y = 9
	wall.free()
	await ticks(3)
	equal(area.get_overlapping_bodies(), [player])
	equal(area.get_overlapping_areas(), [])


func test_monitoring_starts_afresh():
	var log = []
	var area = listen(add(Area3D.new(), box(4), Vector3.ZERO), log)
	var ball = weightless(sphere(), Vector3.ZERO)
	await ticks(3)
	area.monitoring = false
	await ticks(3)
	area.monitoring = true
	await ticks(3)
	remove_child(area)
	add_child(area)
	await ticks(3)
	equal(log.map(func(entry): return entry[0] == "body_entered"), [true, false, true, false, true])
	equal(area.get_overlapping_bodies(), [ball])


func test_concave_and_boundary_areas_see_bodies():
	var sheet = add(Area3D.new(), mesh([flat_quad(-2, -2, 4)], true), Vector3.ZERO)
	var depths = add(Area3D.new(), WorldBoundaryShape3D.new(), Vector3(0, -3, 0))
	var ball = weightless(sphere(), Vector3(0, 0.2, 0))
	await ticks(3)
	check(sheet.overlaps_body(ball) and not depths.overlaps_body(ball))
	ball.position.y = -3.2
	await ticks(3)
	check(not sheet.overlaps_body(ball) and depths.overlaps_body(ball))


func test_gravity_and_damping_combine_by_priority():
	var ball = rigid(sphere(), Vector3.ZERO, {linear_damp_mode = 0, linear_damp = 0.25})
	add(Area3D.new(), box(99), Vector3.ZERO, {priority = 1, gravity_space_override = Area3D.SPACE_OVERRIDE_COMBINE,
			gravity_direction = Vector3.RIGHT, gravity = 2.0, linear_damp_space_override = 1, linear_damp = 1.0})
	var top = add(Area3D.new(), box(99), Vector3.ZERO, {priority = 2, gravity_direction = Vector3.BACK, gravity = 3.0})
	for mode_and_total in [[0, Vector3(2, -G, 0)], [1, Vector3(2, -G, 3)], [2, Vector3(0, 0, 3)], [3, Vector3(0, 0, 3)],
			[4, Vector3(2, -G, 3)]]:
		top.gravity_space_override = mode_and_total[0]
		await ticks(3)
		near(state_of(ball).total_gravity, mode_and_total[1], 1e-4)
	near(state_of(ball).total_linear_damp, 1.35, 1e-5)


func test_a_planet_holds_a_crate_which_sleeps():
	fixed(box(4), Vector3.ZERO)
	add(Area3D.new(), sphere(20), Vector3.ZERO, {gravity_space_override = Area3D.SPACE_OVERRIDE_REPLACE, gravity_point = true,
			gravity_point_center = Vector3.ZERO, gravity_point_unit_distance = 5.0, gravity = 4.0})
	var crate = rigid(box(), Vector3(3, 0, 0))
	await ticks(150)
	near(crate.position.x, 2.5, 0.03)
	near(state_of(crate).total_gravity.x, -16, 0.4)
	check(crate.sleeping)


func test_a_passing_area_wakes_nothing_on_carom():
	ground()
	var crate = rigid(box(), Vector3(0, 0.5, 0))
	var area = add(Area3D.new(), box(), Vector3(-3, 1, 0))
	await ticks(60)
	for i in 10:
		area.position.x += 0.3
		await ticks(1)
		check(PhysicsServer3D.body_get_state(crate.get_rid(), PhysicsServer3D.BODY_STATE_SLEEPING))
	check(area.overlaps_body(crate))
