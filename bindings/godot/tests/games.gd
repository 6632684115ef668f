## What games do to their nodes while the physics runs.
extends "res://kit.gd"


func sleeper(at = Vector3(0, 0.5, 0), properties = {}):
	var crate = rigid(box(), at, properties)
	await ticks(90)
	check(crate.sleeping, "it sleeps")
	return crate


func test_a_sleeper_falls_however_its_floor_goes_on_carom():
	var ways = [func(f, _c): f.queue_free(), func(f, _c): f.get_child(0).disabled = true, func(f, _c): f.collision_layer = 0,
			func(f, _c): f.position.y = -50, func(f, _c): f.process_mode = PROCESS_MODE_DISABLED, func(_f, c): c.collision_mask = 0,
			func(f, c): c.add_collision_exception_with(f), func(f, _c): f.get_child(0).shape.size = Vector3.ONE / 9,
			func(_f, c): c.position.z = 5, func(f, _c): f.scale = Vector3.ONE / 9]
	var floors = []
	var crates = []
	for i in ways.size():
		floors.append(fixed(box(2), Vector3(5 * i, -1, 0)))
		crates.append(rigid(box(), Vector3(5 * i, 0.5, 0)))
	await ticks(90)
	for i in ways.size():
		check(crates[i].sleeping)
		ways[i].call(floors[i], crates[i])
	await ticks(60)
	for i in ways.size():
		check(crates[i].position.y < 0, "way %d" % i)


func test_a_sleeper_feels_new_gravity():
	ground()
	var lift = add(Area3D.new(), box(3), Vector3(0, 0, 9), {gravity_space_override = 3, gravity_direction = Vector3.UP})
	var crates = [rigid(box(), Vector3(0, 0.5, 0)), rigid(box(), Vector3(9, 0.5, 0))]
	await ticks(90)
	lift.position.z = 0
	crates[1].gravity_scale = -1
	await ticks(30)
	for crate in crates:
		check(crate.position.y > 1, crate.position)


func test_a_sleeper_falls_when_the_area_that_held_it_goes_on_carom():
	fixed(box(50, 1, 50), Vector3(0, 1, 0))
	var ways = [func(a): a.queue_free(), func(a): a.position.z = 9, func(a): a.get_child(0).disabled = true,
			func(a): a.gravity_space_override = 0, func(a): a.collision_mask = 0]
	var areas = []
	var crates = []
	for i in ways.size():
		areas.append(add(Area3D.new(), box(3), Vector3(5 * i, 0, 0), {gravity_space_override = 3, gravity_direction = Vector3.UP}))
		crates.append(rigid(box(), Vector3(5 * i, 0, 0)))
	await ticks(90)
	for i in ways.size():
		check(crates[i].sleeping)
		ways[i].call(areas[i])
	await ticks(30)
	for i in ways.size():
		check(crates[i].position.y < -0.5, "way %d" % i)


func test_a_crate_is_picked_up_carried_and_thrown():
	ground()
	for mode in [RigidBody3D.FREEZE_MODE_STATIC, RigidBody3D.FREEZE_MODE_KINEMATIC]:
		var crate = await sleeper(Vector3(0, 0.5, 0), {freeze_mode = mode, contact_monitor = true, max_contacts_reported = 4})
		var hand = Node3D.new()
		add_child(hand)
		crate.freeze = true
		crate.reparent(hand)
		for i in 30:
			hand.position.y += 0.1
			await ticks(1)
		await ticks(2)
		near(crate.global_position, Vector3(0, 3.5, 0), 0.03)
		crate.reparent(self)
		crate.freeze = false
		crate.apply_central_impulse(Vector3(4, 0, 0))
		await ticks(31)
		near(crate.position, Vector3(2.07, 2.15, 0), 0.05)
		crate.free()


func test_signals_may_change_the_nodes_that_they_name():
	ground()
	var area = add(Area3D.new(), box(40, 1, 4), Vector3(0, 2, 0))
	var holder = Node3D.new()
	add_child(holder)
	var ways = [func(b): b.queue_free(), func(b): b.reparent.call_deferred(holder), func(b): b.get_child(0).scale = Vector3.ONE * 2,
			func(b): b.get_child(0).set_deferred("disabled", true), func(b): b.set_deferred("freeze", true),
			func(b): b.position.z = 9, func(b): b.collision_layer = 2, func(b): b.get_child(0).queue_free(),
			func(b): b.set_deferred("process_mode", PROCESS_MODE_DISABLED), func(b): b.get_child(0).shape = sphere(0.2)]
	var bodies = []
	for i in ways.size():
		bodies.append(rigid(box(), Vector3(3 * i - 15, 4, 0)))
	var done = {}
	area.body_entered.connect(func(b):
		if not done.has(b):
			done[b] = true
			ways[bodies.find(b)].call(b))
	await ticks(150)
	equal(done.size(), ways.size())
	for pair in [[1, 0.5], [2, 1.0], [4, 2.85], [5, 0.5], [6, 0.5], [8, 2.85], [9, 0.2]]:
		near(bodies[pair[0]].position.y, pair[1], 0.16)
	check(bodies[3].position.y < -5 and bodies[7].position.y < -5)
	near(bodies[5].position.z, 9, 0.01)
	check(area.overlaps_body(bodies[4]))
	for i in [1, 3, 5, 6, 7, 8, 9]:
		check(not area.overlaps_body(bodies[i]), i)


func test_an_integrator_may_change_its_own_body():
	ground()
	var ball = rigid(sphere(), Vector3(0, 1, 0), {contact_monitor = true, max_contacts_reported = 4})
	var victims = [rigid(box(), Vector3(9, 3, 0))]
	var calls = [0]
	PhysicsServer3D.body_set_force_integration_callback(ball.get_rid(), func(state):
		calls[0] += 1
		if calls[0] == 3:
			victims[0].free()
			ball.get_child(0).shape.radius = 0.25
			state.transform = Transform3D(Basis(), Vector3(3, 1, 0))
			rigid(box(), Vector3(-3, 1, 0)))
	await ticks(90)
	near(ball.position, Vector3(3, 0.25, 0), 0.025)


func walker(at, shape = make(CapsuleShape3D.new(), {radius = 0.4, height = 1.8})):
	return add(CharacterBody3D.new(), shape, at)


## Returns in how many ticks it was off the floor.
func walk(who, velocity, count):
	var airborne = 0
	for i in count:
		who.velocity = Vector3(velocity.x, who.velocity.y - (0.0 if who.is_on_floor() else G * DT), velocity.z)
		who.move_and_slide()
		airborne += int(not who.is_on_floor())
		await ticks(1)
	return airborne


func walkers_shapes():
	return [make(CapsuleShape3D.new(), {radius = 0.4, height = 1.8}), make(CylinderShape3D.new(), {radius = 0.4, height = 1.8}),
			box(0.8, 1.8, 0.8)]


func test_a_character_crosses_grid_maps():
	for tile in [box(2, 2, 2), BoxMesh.new()]:
		var library = MeshLibrary.new()
		library.create_item(0)
		if tile is BoxMesh:
			tile = make(tile, {size = Vector3.ONE * 2}).create_trimesh_shape()
		library.set_item_mesh(0, BoxMesh.new())
		library.set_item_shapes(0, [tile, Transform3D()])
		var grid = make(GridMap.new(), {mesh_library = library})
		for i in 60:
			grid.set_cell_item(Vector3i(i % 20 - 10, -1, i / 20 - 1), 0, 10 * (i % 2))
			grid.set_cell_item(Vector3i(i % 20 - 10, 0, 1), 0)
		add_child(grid)
		await ticks(3)
		for shape in walkers_shapes():
			var who = walker(Vector3(-9, 1, 0), shape)
			await walk(who, Vector3.ZERO, 20)
			equal(await walk(who, Vector3(5, 0, 2), 120), 0)
			near(who.position, Vector3(1, 0.9, 1.6), 0.05)
			who.free()
		var ball = rigid(sphere(), Vector3(-9, 0.5, 0), {linear_velocity = Vector3(5, 0, 0), angular_velocity = Vector3(0, 0, -10)})
		await ticks(120)
		near(ball.position, Vector3(1, 0.5, 0), 0.15)
		ball.free()
		grid.free()


func test_a_character_passes_through_a_csg_door():
	ground()
	var wall = make(CSGBox3D.new(), {size = Vector3(1, 6, 9), use_collision = true})
	wall.add_child(make(CSGBox3D.new(), {size = Vector3(2, 2.2, 1.2), position = Vector3(0, 1.1, 0), operation = 2}))
	add_child(wall)
	await ticks(3)
	for z in [0, 2]:
		var who = walker(Vector3(-2, 1, z))
		await walk(who, Vector3(4, 0, 0), 60)
		near(who.position, Vector3(2 if z == 0 else -0.9, 0.9, z), 0.02)


func test_a_character_follows_rolling_terrain():
	var heights = PackedFloat32Array()
	for i in 33 * 33:
		heights.append(0.5 * sin(i % 33 * 0.5) + 0.4 * cos(i / 33 * 0.6))
	fixed(make(HeightMapShape3D.new(), {map_width = 33, map_depth = 33, map_data = heights}), Vector3.ZERO, {scale = Vector3.ONE * 2})
	for shape in walkers_shapes():
		var who = walker(Vector3(-10, 3, -4), shape)
		who.floor_snap_length = 0.3
		await walk(who, Vector3.ZERO, 60)
		var start = who.position
		await walk(who, Vector3.ZERO, 30)
		near(who.position, start, 0.002)
		equal(await walk(who, Vector3(5, 0, 2), 240), 0)
		near(who.position.x, 9.7, 0.5)
		who.free()


func test_a_capsule_climbs_low_stairs_and_comes_down():
	ground()
	for i in 10:
		fixed(box(9, 0.1, 3), Vector3(4.5 + 0.4 * i, 0.05 + 0.1 * i, 0))
	var who = walker(Vector3(-1, 1, 0))
	who.floor_snap_length = 0.3
	await walk(who, Vector3(3, 0, 0), 160)
	near(who.position.y, 1.9, 0.01)
	equal(await walk(who, Vector3(-3, 0, 0), 160), 0)
	near(who.position.y, 0.9, 0.01)


func test_a_lift_and_a_carousel_carry_characters_and_crates():
	var deck = add(AnimatableBody3D.new(), box(8, 0.4, 8), Vector3(0, -0.2, 0))
	var crate = rigid(box(), Vector3(-2, 0.5, 0))
	var who = walker(Vector3(2, 0.95, 0))
	await walk(who, Vector3.ZERO, 90)
	var tween = create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS).set_trans(Tween.TRANS_SINE)
	tween.tween_property(deck, "position:y", 2.8, 2)
	tween.tween_property(deck, "rotation:y", PI / 2, 2)
	tween.tween_property(deck, "position:y", -0.2, 2)
	equal(await walk(who, Vector3.ZERO, 380), 0)
	near(who.position, Vector3(0, 0.9, -2), 0.08)
	near(crate.position, Vector3(0, 0.5, 2), 0.08)


func test_characters_block_each_other_and_a_door_pushes_them():
	ground()
	var who = walker(Vector3(-2, 0.91, 0))
	walker(Vector3(0, 0.91, 0), box(0.8, 1.8, 0.8))
	await walk(who, Vector3(3, 0, 0), 60)
	near(who.position.x, -0.8, 0.02)
	var door = add(AnimatableBody3D.new(), box(4, 3, 0.2), Vector3(-2, 1.5, -1))
	create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS).tween_property(door, "position:z", 2, 1)
	await walk(who, Vector3.ZERO, 70)
	near(who.position.z, 2.5, 0.06)


func test_a_spring_arm_stops_at_a_mesh_wall():
	fixed(make(BoxMesh.new(), {size = Vector3(9, 9, 1)}).create_trimesh_shape(), Vector3(0, 0, 3.5))
	var own = walker(Vector3.ZERO)
	for shape in [null, sphere(0.3), "camera"]:
		var arm = make(SpringArm3D.new(), {spring_length = 6.0, shape = shape if shape is Shape3D else null})
		arm.add_child(Camera3D.new() if shape is String else Node3D.new())
		arm.add_excluded_object(own.get_rid())
		own.add_child(arm)
		await ticks(3)
		near(arm.get_hit_length(), 2.7 if shape is Shape3D else 3.0, 0.015)


func test_a_shape_cast_lists_all_that_it_overlaps():
	ground()
	for i in 3:
		rigid(box(), Vector3(1.2 * i - 1.2, 0.5, 0))
	add(Area3D.new(), sphere(), Vector3(0, 1, 1))
	var cast = make(ShapeCast3D.new(), {shape = sphere(2), target_position = Vector3.ZERO, collide_with_areas = true})
	add_child(cast)
	await ticks(3)
	equal(cast.get_collision_count(), 5)
	make(cast, {shape = sphere(0.3), position = Vector3(0, 90, 0), target_position = Vector3(0, -200, 0)}).force_shapecast_update()
	equal(cast.get_collision_count(), 1)
	near(cast.get_collision_point(0), Vector3(0, 1, 0), 0.03)


func test_a_moving_hitbox_meets_a_hurtbox_once():
	var log = []
	var hitbox = add(Area3D.new(), sphere(), Vector3(-3, 0, 0), {collision_layer = 0, collision_mask = 2})
	var hurtbox = add(Area3D.new(), box(), Vector3.ZERO, {collision_layer = 2, collision_mask = 0})
	attach(hurtbox, box(), Vector3(0.8, 0, 0))
	hitbox.area_entered.connect(func(_a): log.append("in"))
	hitbox.area_exited.connect(func(_a): log.append("out"))
	for i in 60:
		hitbox.position.x += 0.1
		await ticks(1)
	equal(log, ["in", "out"])
	hitbox.position.x = 0.4
	await ticks(3)
	hurtbox.get_child(0).free()
	await ticks(3)
	check(hitbox.overlaps_area(hurtbox))
	hurtbox.monitorable = false
	await ticks(3)
	equal(log.slice(-2), ["in", "out"])
	check(not hitbox.has_overlapping_areas())


func test_a_flat_game_stays_in_its_plane():
	fixed(box(20, 1, 20), Vector3(0, -0.5, 0), {rotation = Vector3(0.2, 0, 0.1)})
	var locks = {axis_lock_linear_z = true, axis_lock_angular_x = true, axis_lock_angular_y = true}
	var bodies = range(5).map(func(i): return rigid(box(), Vector3(0.3 * i, 2 + 1.2 * i, 0.1 * i), locks))
	await ticks(150)
	for i in 5:
		near(bodies[i].position.z, 0.1 * i, 1e-3)
		near(bodies[i].basis.z, Vector3.BACK, 1e-3)
		check(bodies[i].position.y > -1)


func test_joined_bodies_move_to_another_world_and_back():
	var other = make(SubViewport.new(), {own_world_3d = true})
	add_child(other)
	var rig = Node3D.new()
	add_child(rig)
	var post = fixed(box(0.2), Vector3(0, 3, 0))
	var bob = rigid(sphere(), Vector3(0, 1, 0))
	var pin = join(PinJoint3D.new(), post, bob, post.position)
	for node in [post, bob, pin]:
		node.reparent(rig)
	pin.node_a = pin.get_path_to(post)
	pin.node_b = pin.get_path_to(bob)
	for parent in [other, self, other]:
		rig.reparent(parent)
		bob.sleeping = false
		await ticks(30)
		near(bob.position.y, 1, 0.01)
		equal(ray(Vector3(-2, 1, 0), Vector3(2, 1, 0)).is_empty(), parent == other)
	other.free()


func test_time_scale_and_pause_slow_and_stop_a_fall():
	var ball = rigid(sphere(), Vector3.ZERO)
	await ticks(1)
	for factor in [0.1, 0.0, 4.0, 1.0]:
		Engine.time_scale = factor
		await ticks(3)
		var before = ball.linear_velocity.y
		await ticks(10)
		near(before - ball.linear_velocity.y, 10 * G * DT * factor, 1e-3)
	get_tree().paused = true
	await ticks(2)
	var height = ball.position.y
	await ticks(10)
	equal(ball.position.y, height)
	get_tree().paused = false


func test_a_rigid_body_falls_on_a_character_that_ignores_it():
	var who = add(CharacterBody3D.new(), box(), Vector3.ZERO, {collision_mask = 0})
	var crate = await sleeper(Vector3(0, 1, 0), {contact_monitor = true, max_contacts_reported = 1})
	equal(crate.get_colliding_bodies(), [who])
	who.position.x = 5
	await ticks(30)
	equal(crate.get_colliding_bodies(), [])
	check(crate.position.y < 0.5)


func test_a_concave_rigid_body_rests_on_a_box():
	ground()
	var body = rigid(BoxMesh.new().create_trimesh_shape(), Vector3(0, 1, 0), {contact_monitor = true, max_contacts_reported = 4})
	await ticks(90)
	near(body.position.y, 0.5, 0.03)
	equal(body.get_colliding_bodies().size(), 1)
