<abi-corpus version='2.1'>
  <elf-function-symbols>
    <elf-symbol name='carom_backend_is_available' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_backend_lanes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_backend_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_ball_joint_def_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_apply_angular_impulse' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_apply_force' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_apply_force_at' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_apply_impulse' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_apply_impulse_at' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_apply_steady_force' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_apply_torque' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_create_many_strided' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_def_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_exists' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_get_bounds' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_get_colliders' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_get_contacts_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_get_def_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_get_frame_at' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_get_joints' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_get_mass_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_get_state_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_get_user_data' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_get_velocity_at' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_is_asleep' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_move_to' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_set_angular_velocity' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_set_damping' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_set_enabled' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_set_gravity_scale' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_set_linear_velocity' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_set_locks' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_set_mass' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_set_motion' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_set_pose' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_set_sleep_allowed' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_set_user_data' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_set_velocity' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_sleep' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_body_wake' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_bone_def_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_chunk_create_strided' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_chunk_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_collide' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_collider_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_collider_def_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_collider_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_collider_exists' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_collider_get_body' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_collider_get_def_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_collider_get_user_data' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_collider_get_visitors' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_collider_refilter' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_collider_set_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_collider_set_heights' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_collider_set_user_data' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_contacts_def_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_disc_pairs_def_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_disc_walls_def_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_distance_joint_def_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_drawer_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_explosion_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_fluid_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_fluid_def_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_fluid_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_fluid_get_def_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_fluid_set_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_gear_joint_def_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_general_joint_def_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_gltf_animate' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_gltf_def_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_gltf_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_gltf_find_node_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_gltf_get_node_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_gltf_last_error' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_gltf_load_file' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_gltf_load_memory' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_gltf_node_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_gltf_unload' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_gltf_warning' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_height_field_def_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_hinge_joint_def_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_joint_create_ball' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_joint_create_distance' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_joint_create_gear' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_joint_create_general' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_joint_create_hinge' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_joint_create_pulley' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_joint_create_rack' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_joint_create_slider' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_joint_create_weld' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_joint_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_joint_exists' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_joint_get_def_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_joint_get_friction' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_joint_get_gear_def_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_joint_get_kind' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_joint_get_limit_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_joint_get_motor_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_joint_get_pose_motor_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_joint_get_pulley_def_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_joint_get_rack_def_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_joint_get_state_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_joint_get_user_data' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_joint_measure' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_joint_set_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_joint_set_friction' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_joint_set_limit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_joint_set_motor' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_joint_set_pose_motor' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_joint_set_pulley_length' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_joint_set_user_data' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_last_error' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_limit_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_list_def_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_list_scratch_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_mass_def_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_mass_def_move_centre' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_material_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_mesh_def_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_motor_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_mover_def_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_mover_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_mover_move' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_mover_move_many_strided' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_pose_columns_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_pose_interpolate' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_pose_motor_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_pose_to_local' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_pose_to_world' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_probe_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_pulley_joint_def_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_quat_about' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_quat_multiply' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_quat_rotate' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_query_filter_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_rack_joint_def_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_ragdoll_create_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_ragdoll_def_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_ragdoll_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_ragdoll_drive_kinematically' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_ragdoll_drive_motors' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_ragdoll_get_pose' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_ragdoll_motors_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_ragdoll_release_motors' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_ragdoll_set_pose' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_resolve_contacts' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_resolve_disc_pairs' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_resolve_disc_walls' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_resolve_list_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_shape_cast_ray_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_shape_cast_shape_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_shape_create_box' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_shape_create_capsule' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_shape_create_cylinder' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_shape_create_height_field' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_shape_create_hull' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_shape_create_mesh' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_shape_create_plane' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_shape_create_scaled' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_shape_create_sphere' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_shape_create_tapered_capsule' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_shape_create_tapered_cylinder' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_shape_find_closest_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_shape_get_hash' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_shape_get_info_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_shape_get_mesh_info_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_shape_get_triangles_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_shape_load' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_shape_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_shape_retain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_shape_save' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_shape_tessellate' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_slider_joint_def_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_snapshot_drop_caches' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_snapshot_get_shapes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_snapshot_is_exact' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_status_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_tessellation_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_vehicle_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_vehicle_def_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_vehicle_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_vehicle_get_def_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_vehicle_get_input_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_vehicle_get_state_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_vehicle_get_wheel_def_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_vehicle_get_wheel_state_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_vehicle_input_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_vehicle_reset' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_vehicle_set_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_vehicle_set_input' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_vehicle_set_wheel_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_vehicle_set_wheel_torque' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_version' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_version_number' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_weld_joint_def_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_wheel_def_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_add_chunk' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_cast_rays_all_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_cast_rays_any_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_cast_rays_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_cast_shape_all_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_cast_shape_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_cast_shapes_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_collide_shape_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_def_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_draw' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_explode' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_find_closest_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_find_within_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_forget_frames' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_get_backend' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_get_bodies' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_get_bounce_threshold' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_get_energy_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_get_events' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_get_fluids' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_get_gravity' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_get_hash' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_get_joints' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_get_moved' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_get_stats_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_get_thread_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_get_vehicles' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_is_sleep_allowed' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_overlap_box_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_overlap_point_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_overlap_shape_sized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_restore' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_restore_frame' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_save' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_save_frame' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_set_backend' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_set_bounce_threshold' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_set_contact_editor' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_set_gravity' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_set_pair_filter' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_set_sleep_allowed' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_set_thread_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='carom_world_step' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <elf-variable-symbols>
    <elf-symbol name='constants' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_allocator' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_backend' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_ball_joint_def' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_body_columns' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_body_contact' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_body_def' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_body_id' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_body_state' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_bone_def' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_bone_space' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_bone_transform' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_bone_velocity' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_collider_def' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_collider_id' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_column' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_columns2' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_columns3' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_const_columns2' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_const_columns3' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_contact_edit' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_contact_point' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_contacts_def' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_disc_columns' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_disc_pairs_def' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_disc_walls_def' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_distance_joint_def' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_draw_bounds' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_draw_contact' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_draw_frame' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_draw_joint' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_draw_shape' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_drawer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_energy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_engine_def' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_event' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_event_kind' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_events' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_explosion' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_fluid_def' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_fluid_id' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_footing' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_gear_joint_def' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_gearbox_def' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_general_joint_def' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_gltf_def' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_gltf_node' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_height_field_def' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_hinge_joint_def' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_joint_axis' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_joint_frame' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_joint_id' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_joint_kind' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_joint_state' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_limit' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_list_body' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_list_contact' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_list_def' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_list_pass' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_list_result' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_manifold' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_mass_def' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_material' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_mesh_def' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_mesh_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_mix' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_motion' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_motor' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_mover' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_mover_def' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_mover_touch' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_party' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_pos' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_pose' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_pose_columns' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_pose_motor' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_probe' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_pulley_joint_def' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_quat' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_query_filter' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_rack_joint_def' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_ragdoll' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_ragdoll_def' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_ragdoll_motors' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_ray' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_ray_hit' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_shape_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_shape_kind' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_slider_joint_def' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_slip_curve' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_spring' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_status' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_symmetric' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_symmetric_columns' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_tessellation' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_triangle' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_trust' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_vec3' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_vehicle_def' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_vehicle_id' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_vehicle_input' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_vehicle_kind' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_vehicle_state' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_weld_joint_def' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_wheel_def' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_wheel_state' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_world_def' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_carom_world_stats' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-variable-symbols>
  <abi-instr address-size='64' path='outline.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <array-type-def dimensions='1' type-id='e8bcc461' size-in-bits='8192' id='6d9769b3'>
      <subrange length='128' type-id='f0981eeb' id='1eb1687a'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='f7812ded' size-in-bits='8192' id='de8ff007'>
      <subrange length='128' type-id='f0981eeb' id='1eb1687a'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a9a3f5a0' size-in-bits='1280' id='b09458d3'>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='21a25ff3' size-in-bits='8192' id='f030930b'>
      <subrange length='128' type-id='f0981eeb' id='1eb1687a'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a430e378' size-in-bits='8448' id='c2f7ffe2'>
      <subrange length='12' type-id='f0981eeb' id='84827bdc'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='ee1c834c' size-in-bits='288' id='fa12310a'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <enum-decl name='carom_backend' id='ea92b89d'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CAROM_BACKEND_AUTO' value='0'/>
      <enumerator name='CAROM_BACKEND_SCALAR' value='1'/>
      <enumerator name='CAROM_BACKEND_SSE2' value='2'/>
      <enumerator name='CAROM_BACKEND_NEON' value='3'/>
      <enumerator name='CAROM_BACKEND_AVX2' value='4'/>
      <enumerator name='CAROM_BACKEND_SIMD128' value='5'/>
    </enum-decl>
    <enum-decl name='carom_bone_space' id='f25ffcd8'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CAROM_LOCAL_SPACE' value='0'/>
      <enumerator name='CAROM_MODEL_SPACE' value='1'/>
    </enum-decl>
    <enum-decl name='carom_event_kind' id='1fd8c208'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CAROM_EVENT_CONTACT_BEGAN' value='0'/>
      <enumerator name='CAROM_EVENT_CONTACT_ENDED' value='1'/>
      <enumerator name='CAROM_EVENT_SENSOR_ENTERED' value='2'/>
      <enumerator name='CAROM_EVENT_SENSOR_LEFT' value='3'/>
      <enumerator name='CAROM_EVENT_IMPACT' value='4'/>
      <enumerator name='CAROM_EVENT_JOINT_BROKE' value='5'/>
      <enumerator name='CAROM_EVENT_BODY_SLEPT' value='6'/>
      <enumerator name='CAROM_EVENT_BODY_WOKE' value='7'/>
      <enumerator name='CAROM_EVENT_BODY_RAN_AWAY' value='8'/>
    </enum-decl>
    <enum-decl name='carom_footing' id='41cfccb1'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CAROM_AIRBORNE' value='0'/>
      <enumerator name='CAROM_STANDING' value='1'/>
      <enumerator name='CAROM_SLIDING' value='2'/>
    </enum-decl>
    <enum-decl name='carom_joint_axis' id='3bedc0ef'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CAROM_ALONG_X' value='0'/>
      <enumerator name='CAROM_ALONG_Y' value='1'/>
      <enumerator name='CAROM_ALONG_Z' value='2'/>
      <enumerator name='CAROM_ABOUT_X' value='3'/>
      <enumerator name='CAROM_ABOUT_Y' value='4'/>
      <enumerator name='CAROM_ABOUT_Z' value='5'/>
      <enumerator name='CAROM_OFF_X' value='6'/>
      <enumerator name='CAROM_OFF_Y' value='7'/>
      <enumerator name='CAROM_OFF_Z' value='8'/>
      <enumerator name='CAROM_SWING_X' value='9'/>
      <enumerator name='CAROM_SWING_Y' value='10'/>
      <enumerator name='CAROM_SWING_Z' value='11'/>
      <enumerator name='CAROM_DISTANCE' value='12'/>
      <enumerator name='CAROM_ANGLE' value='13'/>
      <enumerator name='CAROM_JOINT_AXES' value='14'/>
    </enum-decl>
    <enum-decl name='carom_joint_kind' id='b405608c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CAROM_GENERAL_JOINT' value='0'/>
      <enumerator name='CAROM_BALL_JOINT' value='1'/>
      <enumerator name='CAROM_HINGE_JOINT' value='2'/>
      <enumerator name='CAROM_SLIDER_JOINT' value='3'/>
      <enumerator name='CAROM_WELD_JOINT' value='4'/>
      <enumerator name='CAROM_DISTANCE_JOINT' value='5'/>
      <enumerator name='CAROM_GEAR_JOINT' value='6'/>
      <enumerator name='CAROM_RACK_JOINT' value='7'/>
      <enumerator name='CAROM_PULLEY_JOINT' value='8'/>
    </enum-decl>
    <enum-decl name='carom_mix' id='4d8c518f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CAROM_MIX_DEFAULT' value='0'/>
      <enumerator name='CAROM_MIX_AVERAGE' value='1'/>
      <enumerator name='CAROM_MIX_MINIMUM' value='2'/>
      <enumerator name='CAROM_MIX_MAXIMUM' value='3'/>
      <enumerator name='CAROM_MIX_MULTIPLY' value='4'/>
    </enum-decl>
    <enum-decl name='carom_motion' id='7b7b6225'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CAROM_DYNAMIC' value='0'/>
      <enumerator name='CAROM_STATIC' value='1'/>
      <enumerator name='CAROM_KINEMATIC' value='2'/>
    </enum-decl>
    <enum-decl name='carom_shape_kind' id='2de26af3'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CAROM_SHAPE_SPHERE' value='0'/>
      <enumerator name='CAROM_SHAPE_CAPSULE' value='1'/>
      <enumerator name='CAROM_SHAPE_BOX' value='2'/>
      <enumerator name='CAROM_SHAPE_HULL' value='3'/>
      <enumerator name='CAROM_SHAPE_CYLINDER' value='4'/>
      <enumerator name='CAROM_SHAPE_TAPERED_CAPSULE' value='5'/>
      <enumerator name='CAROM_SHAPE_MESH' value='6'/>
      <enumerator name='CAROM_SHAPE_PLANE' value='7'/>
    </enum-decl>
    <enum-decl name='carom_status' id='2f7104a9'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CAROM_OK' value='0'/>
      <enumerator name='CAROM_INVALID_ARGUMENT' value='1'/>
      <enumerator name='CAROM_STALE_ID' value='2'/>
      <enumerator name='CAROM_OUT_OF_MEMORY' value='3'/>
      <enumerator name='CAROM_UNSUPPORTED' value='4'/>
      <enumerator name='CAROM_BUSY' value='5'/>
    </enum-decl>
    <enum-decl name='carom_trust' id='569d56b3'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CAROM_UNTRUSTED' value='0'/>
      <enumerator name='CAROM_TRUSTED' value='1'/>
    </enum-decl>
    <enum-decl name='carom_vehicle_kind' id='3cecdee0'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CAROM_WHEELED_VEHICLE' value='0'/>
      <enumerator name='CAROM_TRACKED_VEHICLE' value='1'/>
      <enumerator name='CAROM_LEANING_VEHICLE' value='2'/>
    </enum-decl>
    <enum-decl name='constants' id='71b97ec5'>
      <underlying-type type-id='94b8df49'/>
      <enumerator name='value_of_CAROM_LOCK_LINEAR_X' value='1'/>
      <enumerator name='value_of_CAROM_LOCK_LINEAR_Y' value='2'/>
      <enumerator name='value_of_CAROM_LOCK_LINEAR_Z' value='4'/>
      <enumerator name='value_of_CAROM_LOCK_ANGULAR_X' value='8'/>
      <enumerator name='value_of_CAROM_LOCK_ANGULAR_Y' value='16'/>
      <enumerator name='value_of_CAROM_LOCK_ANGULAR_Z' value='32'/>
      <enumerator name='value_of_CAROM_LOCK_TO_XY_PLANE' value='28'/>
      <enumerator name='value_of_CAROM_BODY_NEVER_SLEEPS' value='1'/>
      <enumerator name='value_of_CAROM_BODY_DISABLED' value='2'/>
      <enumerator name='value_of_CAROM_BODY_ASLEEP' value='4'/>
      <enumerator name='value_of_CAROM_GIVEN_MASS' value='1'/>
      <enumerator name='value_of_CAROM_GIVEN_CENTRE' value='2'/>
      <enumerator name='value_of_CAROM_GIVEN_INERTIA' value='4'/>
      <enumerator name='value_of_CAROM_GIVEN_ALL' value='7'/>
      <enumerator name='value_of_CAROM_COLLIDER_SENSOR' value='1'/>
      <enumerator name='value_of_CAROM_COLLIDER_CONTACT_EVENTS' value='2'/>
      <enumerator name='value_of_CAROM_COLLIDER_IMPACT_EVENTS' value='4'/>
      <enumerator name='value_of_CAROM_COLLIDER_EDITS_CONTACTS' value='8'/>
      <enumerator name='value_of_CAROM_QUERY_DYNAMIC' value='1'/>
      <enumerator name='value_of_CAROM_QUERY_STATIC' value='2'/>
      <enumerator name='value_of_CAROM_QUERY_KINEMATIC' value='4'/>
      <enumerator name='value_of_CAROM_QUERY_ANY_MOTION' value='7'/>
      <enumerator name='value_of_CAROM_MOVER_HIT_WALL' value='1'/>
      <enumerator name='value_of_CAROM_MOVER_HIT_CEILING' value='2'/>
      <enumerator name='value_of_CAROM_MOVER_STEPPED_UP' value='4'/>
      <enumerator name='value_of_CAROM_MOVER_SQUEEZED' value='8'/>
      <enumerator name='value_of_CAROM_GLTF_KEEP_GRAVITY' value='1'/>
      <enumerator name='value_of_CAROM_BOUND_BY_COUNT' value='4294967295'/>
      <enumerator name='value_of_CAROM_GLTF_NO_NODE' value='4294967295'/>
      <enumerator name='value_of_CAROM_HOLE' value='65535'/>
      <enumerator name='value_of_CAROM_MAX_ALIGNMENT' value='64'/>
      <enumerator name='value_of_CAROM_NO_MATERIAL' value='65534'/>
      <enumerator name='value_of_CAROM_NO_TRIANGLE' value='4294967295'/>
      <enumerator name='value_of_CAROM_SAME_AS_FRICTION' value='-1'/>
      <enumerator name='value_of_CAROM_TORQUE_POINTS' value='8'/>
    </enum-decl>
    <type-decl name='float' size-in-bits='32' id='a6c45d85'/>
    <array-type-def dimensions='1' type-id='a6c45d85' size-in-bits='384' id='331dd20c'>
      <subrange length='12' type-id='f0981eeb' id='84827bdc'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a6c45d85' size-in-bits='256' id='c712af61'>
      <subrange length='8' type-id='f0981eeb' id='56e0c0b1'/>
    </array-type-def>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <array-type-def dimensions='1' type-id='3ff5601b' size-in-bits='4096' id='05fea0b1'>
      <subrange length='128' type-id='f0981eeb' id='1eb1687a'/>
    </array-type-def>
    <class-decl name='carom_allocator' size-in-bits='192' is-struct='yes' visibility='default' id='5ecf3d2f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='context' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='allocate' type-id='71b26e6e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='release' type-id='1f6ac5aa' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_ball_joint_def' size-in-bits='1088' is-struct='yes' visibility='default' id='ad916728'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='collide' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='a' type-id='a24445ff' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='b' type-id='a24445ff' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='user_data' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='break_force' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='928'>
        <var-decl name='break_torque' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='max_swing' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='992'>
        <var-decl name='lower_twist' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='upper_twist' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1056'>
        <var-decl name='friction' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_body_columns' size-in-bits='1152' is-struct='yes' visibility='default' id='bad5013a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='linear_velocity' type-id='b9d261b7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='angular_velocity' type-id='b9d261b7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='arm' type-id='2a659d17' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='inverse_mass' type-id='2a659d17' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='inverse_inertia' type-id='6642aad6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_body_contact' size-in-bits='896' is-struct='yes' visibility='default' id='874546c9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='own' type-id='dbc83a35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='other' type-id='dbc83a35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='point' type-id='9b498c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='normal' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='800'>
        <var-decl name='impulse' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='own_triangle' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='864'>
        <var-decl name='other_triangle' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_body_def' size-in-bits='832' is-struct='yes' visibility='default' id='45ddcb7e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='motion' type-id='11d07dc1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='position' type-id='9b498c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='rotation' type-id='eb1c3e24' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='linear_velocity' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='angular_velocity' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='locks' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='gravity_scale' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='linear_damping' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='angular_damping' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='736'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='user_data' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_body_id' size-in-bits='64' is-struct='yes' visibility='default' id='5112e5f2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='bits' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_body_state' size-in-bits='512' is-struct='yes' visibility='default' id='3afc90d0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='position' type-id='9b498c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='rotation' type-id='eb1c3e24' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='linear_velocity' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='angular_velocity' type-id='ee1c834c' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_bone_def' size-in-bits='960' is-struct='yes' visibility='default' id='b5a9d534'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='parent' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='rest' type-id='97fc3622' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='axes' type-id='eb1c3e24' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='length' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='radius' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='mass' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='collider' type-id='7e2cdb87' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='joint' type-id='2f8211e0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='neutral' type-id='eb1c3e24' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='736'>
        <var-decl name='max_swing' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='lower' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='800'>
        <var-decl name='upper' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='friction' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='864'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='user_data' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_bone_transform' size-in-bits='224' is-struct='yes' visibility='default' id='d8f57433'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='position' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='rotation' type-id='eb1c3e24' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_bone_velocity' size-in-bits='192' is-struct='yes' visibility='default' id='c34bd36a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='linear' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='angular' type-id='ee1c834c' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_collider_def' size-in-bits='896' is-struct='yes' visibility='default' id='2999829a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='density' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='shape' type-id='33785113' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='position' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='rotation' type-id='eb1c3e24' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='friction' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='static_friction' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='restitution' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='rolling_resistance' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='spinning_resistance' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='surface_velocity' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='friction_mix' type-id='1e9549e3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='restitution_mix' type-id='1e9549e3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='category' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='mask' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='user_data' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_collider_id' size-in-bits='64' is-struct='yes' visibility='default' id='815ac596'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='bits' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_column' size-in-bits='128' is-struct='yes' visibility='default' id='16d99bfc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='first' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='stride' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_columns2' size-in-bits='128' is-struct='yes' visibility='default' id='96810ffd'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='x' type-id='361f7a7d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='y' type-id='361f7a7d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_columns3' size-in-bits='192' is-struct='yes' visibility='default' id='95810e6a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='x' type-id='361f7a7d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='y' type-id='361f7a7d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='z' type-id='361f7a7d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_const_columns2' size-in-bits='128' is-struct='yes' visibility='default' id='a261fb6d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='x' type-id='bc47ccdc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='y' type-id='bc47ccdc' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_const_columns3' size-in-bits='192' is-struct='yes' visibility='default' id='a161f9da'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='x' type-id='bc47ccdc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='y' type-id='bc47ccdc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='z' type-id='bc47ccdc' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_contact_edit' size-in-bits='1088' is-struct='yes' visibility='default' id='11681807'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='a' type-id='dbc83a35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='b' type-id='dbc83a35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='normal' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='gap' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='friction' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='restitution' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='is_vetoed' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='712'>
        <var-decl name='reserved' type-id='d3538ec5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='point' type-id='9b498c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='triangle_a' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='992'>
        <var-decl name='triangle_b' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='a_is_immovable' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1032'>
        <var-decl name='b_is_immovable' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1040'>
        <var-decl name='reserved_2' type-id='0f562bd0' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_contact_point' size-in-bits='320' is-struct='yes' visibility='default' id='e370aae3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='position' type-id='9b498c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='normal' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='depth' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_contacts_def' size-in-bits='3328' is-struct='yes' visibility='default' id='6d1a2e27'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='backend' type-id='c23ca0b1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='a' type-id='6f727fd7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='b' type-id='6f727fd7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2432'>
        <var-decl name='normal' type-id='2a659d17' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2624'>
        <var-decl name='restitution' type-id='bc47ccdc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2688'>
        <var-decl name='friction' type-id='bc47ccdc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2752'>
        <var-decl name='impulse' type-id='b9d261b7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2944'>
        <var-decl name='tangent' type-id='b9d261b7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3136'>
        <var-decl name='bitangent' type-id='b9d261b7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_disc_columns' size-in-bits='320' is-struct='yes' visibility='default' id='4c582b47'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='position' type-id='29659b84' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='velocity' type-id='b8d26024' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='inverse_mass' type-id='bc47ccdc' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_disc_pairs_def' size-in-bits='896' is-struct='yes' visibility='default' id='8cd48499'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='backend' type-id='c23ca0b1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='a' type-id='60694a62' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='b' type-id='60694a62' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='restitution' type-id='bc47ccdc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='impulse' type-id='361f7a7d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_disc_walls_def' size-in-bits='448' is-struct='yes' visibility='default' id='ae926f91'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='backend' type-id='c23ca0b1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='velocity' type-id='b8d26024' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='normal' type-id='29659b84' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='restitution' type-id='bc47ccdc' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_distance_joint_def' size-in-bits='1152' is-struct='yes' visibility='default' id='52ba18b6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='collide' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='a' type-id='a24445ff' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='b' type-id='a24445ff' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='user_data' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='break_force' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='928'>
        <var-decl name='break_torque' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='min_length' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='992'>
        <var-decl name='max_length' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='spring' type-id='58688faa' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1120'>
        <var-decl name='friction' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_draw_bounds' size-in-bits='448' is-struct='yes' visibility='default' id='6cda3c40'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='collider' type-id='f7812ded' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='low' type-id='9b498c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='high' type-id='9b498c23' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_draw_contact' size-in-bits='512' is-struct='yes' visibility='default' id='0f52bd2b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='a' type-id='f7812ded' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='b' type-id='f7812ded' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='point' type-id='9b498c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='normal' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='gap' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='force' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_draw_frame' size-in-bits='384' is-struct='yes' visibility='default' id='65a517fe'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='body' type-id='e8bcc461' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='position' type-id='9b498c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='rotation' type-id='eb1c3e24' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_draw_joint' size-in-bits='1344' is-struct='yes' visibility='default' id='1c0e637f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='joint' type-id='21a25ff3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='a' type-id='79de418b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='b' type-id='79de418b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='is_broken' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='840'>
        <var-decl name='reserved' type-id='d3538ec5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='pulley_a' type-id='9b498c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='pulley_b' type-id='9b498c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='kind' type-id='2f8211e0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1312'>
        <var-decl name='reserved_2' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_draw_shape' size-in-bits='576' is-struct='yes' visibility='default' id='ecc02f3e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='collider' type-id='f7812ded' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='body' type-id='e8bcc461' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='shape' type-id='33785113' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='position' type-id='9b498c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='rotation' type-id='eb1c3e24' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='motion' type-id='11d07dc1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='is_sensor' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='552'>
        <var-decl name='is_asleep' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='560'>
        <var-decl name='reserved' type-id='0f4b9e74' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_drawer' size-in-bits='896' is-struct='yes' visibility='default' id='1a57f867'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='context' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='shape' type-id='30e7a130' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='bounds' type-id='2aecca1c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='contact' type-id='a243270b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='joint' type-id='ff881fe7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='low' type-id='9b498c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='high' type-id='9b498c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='fluid' type-id='8ac28575' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='wheel' type-id='3a3d8b4f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_energy' size-in-bits='128' is-struct='yes' visibility='default' id='6d5910be'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kinetic' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='potential' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_engine_def' size-in-bits='416' is-struct='yes' visibility='default' id='d6374268'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='max_torque' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='idle_speed' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='max_speed' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='inertia' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='drag_torque' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='torque_curve' type-id='c712af61' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_event' size-in-bits='1088' is-struct='yes' visibility='default' id='e090f112'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='91ff4bbc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='a' type-id='dbc83a35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='b' type-id='dbc83a35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='joint' type-id='21a25ff3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='joint_data' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='point' type-id='9b498c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='normal' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='992'>
        <var-decl name='speed' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='impulse' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1056'>
        <var-decl name='time' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_events' size-in-bits='192' is-struct='yes' visibility='default' id='e52bfbb3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='first' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='stride' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_explosion' size-in-bits='384' is-struct='yes' visibility='default' id='eb515fe9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='shields' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='centre' type-id='9b498c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='radius' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='falloff' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='impulse_per_area' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_fluid_def' size-in-bits='832' is-struct='yes' visibility='default' id='201351d2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='density' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='position' type-id='9b498c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='rotation' type-id='eb1c3e24' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='half_width_x' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='half_width_z' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='depth' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='current' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='drag_scale' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='damping' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='mask' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='user_data' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='has_surface' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='776'>
        <var-decl name='reserved' type-id='d3538ec5' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_fluid_id' size-in-bits='64' is-struct='yes' visibility='default' id='166d5e4e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='bits' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_gear_joint_def' size-in-bits='1088' is-struct='yes' visibility='default' id='f64854fa'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='collide' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='a' type-id='a24445ff' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='b' type-id='a24445ff' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='user_data' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='break_force' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='928'>
        <var-decl name='break_torque' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='axis_a' type-id='afcd9f43' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='992'>
        <var-decl name='axis_b' type-id='afcd9f43' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='ratio' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1056'>
        <var-decl name='max_torque' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_gearbox_def' size-in-bits='640' is-struct='yes' visibility='default' id='58284b02'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='gear_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='ratios' type-id='331dd20c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='reverse_ratio' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='final_drive' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='clutch_torque' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='shift_up' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='shift_down' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='shift_time' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='is_manual' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_general_joint_def' size-in-bits='960' is-struct='yes' visibility='default' id='04aa4535'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='collide' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='a' type-id='a24445ff' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='b' type-id='a24445ff' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='user_data' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='break_force' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='928'>
        <var-decl name='break_torque' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_gltf_def' size-in-bits='448' is-struct='yes' visibility='default' id='b8d7006f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='pose' type-id='bac7d232' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='folder' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_gltf_node' size-in-bits='448' is-struct='yes' visibility='default' id='b75cc0d4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='body' type-id='e8bcc461' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='collider' type-id='f7812ded' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='trigger' type-id='f7812ded' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='joints' type-id='9e22be0b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='joint_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='index' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='parent' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='body_node' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_height_field_def' size-in-bits='448' is-struct='yes' visibility='default' id='955be106'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='count_x' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count_z' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='spacing_x' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='spacing_z' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='heights' type-id='bc47ccdc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='material_indices' type-id='1b7d11c6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='materials' type-id='b38f42f0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='material_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_hinge_joint_def' size-in-bits='1088' is-struct='yes' visibility='default' id='5e490bb2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='collide' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='a' type-id='a24445ff' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='b' type-id='a24445ff' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='user_data' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='break_force' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='928'>
        <var-decl name='break_torque' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='axis' type-id='afcd9f43' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='992'>
        <var-decl name='lower' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='upper' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1056'>
        <var-decl name='friction' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_joint_frame' size-in-bits='384' is-struct='yes' visibility='default' id='2515ac9c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='body' type-id='e8bcc461' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='position' type-id='9b498c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='rotation' type-id='eb1c3e24' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_joint_id' size-in-bits='64' is-struct='yes' visibility='default' id='6e2e44ba'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='bits' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_joint_state' size-in-bits='224' is-struct='yes' visibility='default' id='9e310fb8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='force' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='torque' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='is_broken' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='200'>
        <var-decl name='reserved' type-id='d3490169' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_limit' size-in-bits='192' is-struct='yes' visibility='default' id='3e85a465'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='lower' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='upper' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='spring' type-id='58688faa' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_list_body' size-in-bits='704' is-struct='yes' visibility='default' id='3b96d62f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='position' type-id='9b498c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='linear_velocity' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='angular_velocity' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='inverse_mass' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='inverse_inertia' type-id='4b615b06' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='user_data' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_list_contact' size-in-bits='448' is-struct='yes' visibility='default' id='383a9cf1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='point' type-id='a9a3f5a0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='a' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='b' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='restitution' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='friction' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_list_def' size-in-bits='576' is-struct='yes' visibility='default' id='8b5ebd26'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='body_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='contact_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='max_impulses' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='max_pushes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='speed_tolerance' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='depth_tolerance' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='bodies' type-id='889d16c7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='contacts' type-id='0050f63e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='impulses' type-id='891ad355' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='scratch' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='scratch_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_list_pass' size-in-bits='96' is-struct='yes' visibility='default' id='0ab06c1a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='steps' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='contacts_left' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='met_bound' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='72'>
        <var-decl name='reserved' type-id='d3490169' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_list_result' size-in-bits='192' is-struct='yes' visibility='default' id='8a9381ee'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='impulses' type-id='2c561dc5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='pushes' type-id='2c561dc5' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_manifold' size-in-bits='1344' is-struct='yes' visibility='default' id='c1db38fe'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='points' type-id='b09458d3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='point_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1312'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_mass_def' size-in-bits='416' is-struct='yes' visibility='default' id='12ac3522'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='given' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='mass' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='centre' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='moments' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='axes' type-id='eb1c3e24' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_material' size-in-bits='352' is-struct='yes' visibility='default' id='37d7f07b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='friction' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='static_friction' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='restitution' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='rolling_resistance' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='spinning_resistance' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='surface_velocity' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='friction_mix' type-id='1e9549e3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='restitution_mix' type-id='1e9549e3' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_mesh_def' size-in-bits='512' is-struct='yes' visibility='default' id='ae981027'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='two_sided' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='vertices' type-id='7c611e42' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='vertex_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='indices' type-id='a6798dcc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='triangle_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='material_indices' type-id='1b7d11c6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='materials' type-id='b38f42f0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='material_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_mesh_info' size-in-bits='192' is-struct='yes' visibility='default' id='d24bd4ac'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='triangle_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='dropped_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='vertex_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='is_closed' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='104'>
        <var-decl name='two_sided' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='112'>
        <var-decl name='reserved' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_motor' size-in-bits='224' is-struct='yes' visibility='default' id='db03e1f7'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='target_position' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='target_velocity' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='spring' type-id='58688faa' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='max_force' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_mover' size-in-bits='10048' is-struct='yes' visibility='default' id='e760cfb3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='velocity' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='position' type-id='9b498c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='body' type-id='e8bcc461' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='footing' type-id='454d41ad' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='turn' type-id='eb1c3e24' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='ground_body' type-id='e8bcc461' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='ground_collider' type-id='f7812ded' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='ground_point' type-id='9b498c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='ground_normal' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='992'>
        <var-decl name='ground_velocity' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='ground_position' type-id='9b498c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='ground_rotation' type-id='eb1c3e24' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='ground_triangle' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1440'>
        <var-decl name='ground_material_index' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='knockback' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1568'>
        <var-decl name='touch_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1600'>
        <var-decl name='touches' type-id='c2f7ffe2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_mover_def' size-in-bits='448' is-struct='yes' visibility='default' id='206d907b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='up' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='shape' type-id='363a0e12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='filter' type-id='06d115aa' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='max_slope' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='step_height' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='snap_distance' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='gravity_scale' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='mass' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='push_force' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_mover_touch' size-in-bits='704' is-struct='yes' visibility='default' id='3679f05b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='party' type-id='dbc83a35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='point' type-id='9b498c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='normal' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='triangle' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='material_index' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='friction' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='restitution' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_party' size-in-bits='256' is-struct='yes' visibility='default' id='97616312'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='body' type-id='e8bcc461' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='collider' type-id='f7812ded' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='body_data' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='collider_data' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_pos' size-in-bits='192' is-struct='yes' visibility='default' id='728f36ec'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='x' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='y' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='z' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_pose' size-in-bits='320' is-struct='yes' visibility='default' id='e072d9ab'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='position' type-id='9b498c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='rotation' type-id='eb1c3e24' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_pose_columns' size-in-bits='960' is-struct='yes' visibility='default' id='a11179a7'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='capacity' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='bodies' type-id='bf3a58b9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='user_data' type-id='bf3a58b9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='positions' type-id='bf3a58b9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='rotations' type-id='bf3a58b9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='offsets' type-id='bf3a58b9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='origin' type-id='9b498c23' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_pose_motor' size-in-bits='384' is-struct='yes' visibility='default' id='ad48276d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='target_rotation' type-id='eb1c3e24' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='target_velocity' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='spring' type-id='58688faa' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='max_torque' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_probe' size-in-bits='448' is-struct='yes' visibility='default' id='71e4ee28'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='shape' type-id='363a0e12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='position' type-id='9b498c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='rotation' type-id='eb1c3e24' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_pulley_joint_def' size-in-bits='1408' is-struct='yes' visibility='default' id='24d3d92c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='collide' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='a' type-id='a24445ff' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='b' type-id='a24445ff' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='user_data' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='break_force' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='928'>
        <var-decl name='break_torque' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='pulley_a' type-id='9b498c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='pulley_b' type-id='9b498c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='ratio' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1376'>
        <var-decl name='length' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_quat' size-in-bits='128' is-struct='yes' visibility='default' id='025bfbe5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='x' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='y' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='z' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='w' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_query_filter' size-in-bits='576' is-struct='yes' visibility='default' id='0f151bc9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='motions' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='category' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='mask' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='ignore_body' type-id='e8bcc461' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='accept' type-id='9f3c55aa' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='context' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='skip_inside' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='392'>
        <var-decl name='hit_backs' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='400'>
        <var-decl name='hit_sensors' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='408'>
        <var-decl name='reserved' type-id='0f4ddd0b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='only_body' type-id='e8bcc461' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='only_collider' type-id='f7812ded' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_rack_joint_def' size-in-bits='1088' is-struct='yes' visibility='default' id='3df169ce'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='collide' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='a' type-id='a24445ff' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='b' type-id='a24445ff' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='user_data' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='break_force' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='928'>
        <var-decl name='break_torque' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='axis_a' type-id='afcd9f43' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='992'>
        <var-decl name='axis_b' type-id='afcd9f43' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='radius' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1056'>
        <var-decl name='max_force' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_ragdoll' size-in-bits='28736' is-struct='yes' visibility='default' id='cdb19cb9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='bone_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='parents' type-id='05fea0b1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4160'>
        <var-decl name='bodies' type-id='6d9769b3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='12352'>
        <var-decl name='colliders' type-id='de8ff007' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='20544'>
        <var-decl name='joints' type-id='f030930b' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_ragdoll_def' size-in-bits='576' is-struct='yes' visibility='default' id='63ca8b39'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='bone_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='root' type-id='bac7d232' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='bones' type-id='a31da951' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='body' type-id='8223be4b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='space' type-id='f6b28d54' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='filter_distance' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_ragdoll_motors' size-in-bits='320' is-struct='yes' visibility='default' id='954d0508'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='spring' type-id='58688faa' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='max_torque' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='dt' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='previous' type-id='21a4fc68' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='weights' type-id='bc47ccdc' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_ray' size-in-bits='320' is-struct='yes' visibility='default' id='a16c15da'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='origin' type-id='9b498c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='translation' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_ray_hit' size-in-bits='832' is-struct='yes' visibility='default' id='17487840'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='collider' type-id='f7812ded' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='point' type-id='9b498c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='normal' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='fraction' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='body' type-id='e8bcc461' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='distance' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='triangle' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='started_inside' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='552'>
        <var-decl name='reserved' type-id='d3490169' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='body_data' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='collider_data' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='material_index' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='736'>
        <var-decl name='friction' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='restitution' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='800'>
        <var-decl name='also_reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_shape_info' size-in-bits='960' is-struct='yes' visibility='default' id='14a08448'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='531a3367' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='centre' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='half_extents' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='bottom_radius' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='top_radius' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='half_height' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='centre_of_mass' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='principal_axes' type-id='eb1c3e24' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='unit_moments' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='vertex_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='face_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='vertices' type-id='7c611e42' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='face_starts' type-id='a6798dcc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='face_corners' type-id='a6798dcc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='volume' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_slider_joint_def' size-in-bits='1088' is-struct='yes' visibility='default' id='27ac044c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='collide' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='a' type-id='a24445ff' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='b' type-id='a24445ff' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='user_data' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='break_force' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='928'>
        <var-decl name='break_torque' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='axis' type-id='afcd9f43' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='992'>
        <var-decl name='lower' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='upper' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1056'>
        <var-decl name='friction' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_slip_curve' size-in-bits='128' is-struct='yes' visibility='default' id='4d62a26c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='peak_friction' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='peak_slip' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='sliding_friction' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='sliding_slip' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_spring' size-in-bits='96' is-struct='yes' visibility='default' id='61b14d73'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='stiffness' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='damping' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='per_mass' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_symmetric' size-in-bits='192' is-struct='yes' visibility='default' id='659e7eb9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='xx' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='yy' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='zz' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='xy' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='xz' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='yz' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_symmetric_columns' size-in-bits='384' is-struct='yes' visibility='default' id='25b7f3a9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='xx' type-id='bc47ccdc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='yy' type-id='bc47ccdc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='zz' type-id='bc47ccdc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='xy' type-id='bc47ccdc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='xz' type-id='bc47ccdc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='yz' type-id='bc47ccdc' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_tessellation' size-in-bits='384' is-struct='yes' visibility='default' id='7b708f07'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='segments' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='plane_half_width' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='vertex_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='triangle_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='positions' type-id='891ad355' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='normals' type-id='891ad355' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='indices' type-id='90421557' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_triangle' size-in-bits='352' is-struct='yes' visibility='default' id='929fc836'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='corners' type-id='fa12310a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='number' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='material_index' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_vec3' size-in-bits='96' is-struct='yes' visibility='default' id='bb8abf35'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='x' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='y' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='z' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_vehicle_def' size-in-bits='1728' is-struct='yes' visibility='default' id='d483c26e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='kind' type-id='d7907cfc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='chassis' type-id='e8bcc461' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='mask' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='user_data' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='forward' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='up' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='max_steer_angle' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='ackermann' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='engine' type-id='c58eb17d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='928'>
        <var-decl name='gearbox' type-id='450bbbad' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1568'>
        <var-decl name='track_steer_speed' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1600'>
        <var-decl name='track_steer_torque' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1632'>
        <var-decl name='max_lean' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1664'>
        <var-decl name='balance_torque' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1696'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_vehicle_id' size-in-bits='64' is-struct='yes' visibility='default' id='ef68bcc2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='bits' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_vehicle_input' size-in-bits='224' is-struct='yes' visibility='default' id='8479169d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='throttle' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='steer' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='brake' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='handbrake' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='clutch' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='gear' type-id='3ff5601b' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_vehicle_state' size-in-bits='128' is-struct='yes' visibility='default' id='2926a4a0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='speed' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='engine_speed' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='gear' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='wheel_count' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_weld_joint_def' size-in-bits='960' is-struct='yes' visibility='default' id='ec84f701'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='collide' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='a' type-id='a24445ff' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='b' type-id='a24445ff' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='user_data' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='break_force' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='928'>
        <var-decl name='break_torque' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_wheel_def' size-in-bits='864' is-struct='yes' visibility='default' id='5658d775'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='position' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='radius' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='width' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='inertia' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='travel' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='preload' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='frequency' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='damping_ratio' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='anti_roll' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='rolling_resistance' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='along' type-id='aaee9ec1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='across' type-id='aaee9ec1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='brake_torque' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='handbrake_torque' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='736'>
        <var-decl name='steering' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='drive_share' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='800'>
        <var-decl name='limited_slip' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='locking_torque' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_wheel_state' size-in-bits='960' is-struct='yes' visibility='default' id='fa3b72e3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='position' type-id='9b498c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='rotation' type-id='eb1c3e24' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='collider' type-id='f7812ded' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='point' type-id='9b498c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='normal' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='load' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='force_along' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='736'>
        <var-decl name='force_across' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='slip_along' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='800'>
        <var-decl name='slip_across' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='suspension_length' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='864'>
        <var-decl name='spin' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='triangle' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='928'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_world_def' size-in-bits='576' is-struct='yes' visibility='default' id='2569b10e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='gravity' type-id='ee1c834c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='backend' type-id='c23ca0b1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='thread_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='bounce_threshold' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='enable_sleep' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='allocator' type-id='0ff66a62' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='on_error' type-id='ee1b0d7d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='error_context' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='submit_job' type-id='bc9eb5a8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='job_context' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='carom_world_stats' size-in-bits='896' is-struct='yes' visibility='default' id='cd56f4e2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='step_seconds' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='broad_phase_seconds' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='narrow_phase_seconds' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='impact_seconds' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='solver_seconds' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='integrator_seconds' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='body_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='moving_body_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='sleeping_body_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='event_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='collider_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='joint_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='island_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='pair_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='collided_pair_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='contact_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='colour_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='736'>
        <var-decl name='substep_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='stiffened_body_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='800'>
        <var-decl name='swept_pair_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='impact_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='864'>
        <var-decl name='deferred_impact_count' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int32_t' type-id='95e97e5e' id='33f57a65'/>
    <typedef-decl name='__uint16_t' type-id='f0981eec' id='253c2d2a'/>
    <typedef-decl name='__uint32_t' type-id='f0981eed' id='62f1140c'/>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='carom_allocator' type-id='5ecf3d2f' id='eb41940c'/>
    <typedef-decl name='carom_backend' type-id='ea92b89d' id='c23ca0b1'/>
    <typedef-decl name='carom_ball_joint_def' type-id='ad916728' id='b1ecb21d'/>
    <typedef-decl name='carom_body_columns' type-id='bad5013a' id='6f727fd7'/>
    <typedef-decl name='carom_body_contact' type-id='874546c9' id='c34a9e50'/>
    <typedef-decl name='carom_body_def' type-id='45ddcb7e' id='b03084f3'/>
    <typedef-decl name='carom_body_id' type-id='5112e5f2' id='e8bcc461'/>
    <typedef-decl name='carom_body_state' type-id='3afc90d0' id='8ce18411'/>
    <typedef-decl name='carom_bone_def' type-id='b5a9d534' id='6b0309f1'/>
    <typedef-decl name='carom_bone_space' type-id='f25ffcd8' id='f6b28d54'/>
    <typedef-decl name='carom_bone_transform' type-id='d8f57433' id='97fc3622'/>
    <typedef-decl name='carom_bone_velocity' type-id='c34bd36a' id='6a857821'/>
    <typedef-decl name='carom_chunk' type-id='c48aa6d3' id='71ad7d80'/>
    <typedef-decl name='carom_collider_def' type-id='2999829a' id='2a2a72c7'/>
    <typedef-decl name='carom_collider_id' type-id='815ac596' id='f7812ded'/>
    <typedef-decl name='carom_column' type-id='16d99bfc' id='bf3a58b9'/>
    <typedef-decl name='carom_columns2' type-id='96810ffd' id='b8d26024'/>
    <typedef-decl name='carom_columns3' type-id='95810e6a' id='b9d261b7'/>
    <typedef-decl name='carom_const_columns2' type-id='a261fb6d' id='29659b84'/>
    <typedef-decl name='carom_const_columns3' type-id='a161f9da' id='2a659d17'/>
    <typedef-decl name='carom_contact_edit' type-id='11681807' id='c607de92'/>
    <typedef-decl name='carom_contact_editor' type-id='6ddb9d7e' id='3378eb6f'/>
    <typedef-decl name='carom_contact_point' type-id='e370aae3' id='a9a3f5a0'/>
    <typedef-decl name='carom_contacts_def' type-id='6d1a2e27' id='66ba0856'/>
    <typedef-decl name='carom_disc_columns' type-id='4c582b47' id='60694a62'/>
    <typedef-decl name='carom_disc_pairs_def' type-id='8cd48499' id='5cc75d30'/>
    <typedef-decl name='carom_disc_walls_def' type-id='ae926f91' id='b5eec0a4'/>
    <typedef-decl name='carom_distance_joint_def' type-id='52ba18b6' id='86c235d3'/>
    <typedef-decl name='carom_draw_bounds' type-id='6cda3c40' id='baadab4b'/>
    <typedef-decl name='carom_draw_contact' type-id='0f52bd2b' id='ae8aea72'/>
    <typedef-decl name='carom_draw_frame' type-id='65a517fe' id='79de418b'/>
    <typedef-decl name='carom_draw_joint' type-id='1c0e637f' id='3cc96c76'/>
    <typedef-decl name='carom_draw_shape' type-id='ecc02f3e' id='20fe3697'/>
    <typedef-decl name='carom_drawer' type-id='1a57f867' id='ed2cd1da'/>
    <typedef-decl name='carom_energy' type-id='6d5910be' id='b02e51bf'/>
    <typedef-decl name='carom_engine_def' type-id='d6374268' id='c58eb17d'/>
    <typedef-decl name='carom_event' type-id='e090f112' id='286996a1'/>
    <typedef-decl name='carom_event_kind' type-id='1fd8c208' id='91ff4bbc'/>
    <typedef-decl name='carom_events' type-id='e52bfbb3' id='70386c96'/>
    <typedef-decl name='carom_explosion' type-id='eb515fe9' id='faea705a'/>
    <typedef-decl name='carom_fluid_def' type-id='201351d2' id='19ea9d89'/>
    <typedef-decl name='carom_fluid_id' type-id='166d5e4e' id='5c6e8ccf'/>
    <typedef-decl name='carom_footing' type-id='41cfccb1' id='454d41ad'/>
    <typedef-decl name='carom_gear_joint_def' type-id='f64854fa' id='481b5b7b'/>
    <typedef-decl name='carom_gearbox_def' type-id='58284b02' id='450bbbad'/>
    <typedef-decl name='carom_general_joint_def' type-id='04aa4535' id='e4f225d2'/>
    <typedef-decl name='carom_gltf' type-id='7cc257e7' id='de3b893e'/>
    <typedef-decl name='carom_gltf_def' type-id='b8d7006f' id='54e62562'/>
    <typedef-decl name='carom_gltf_node' type-id='b75cc0d4' id='b4585a83'/>
    <typedef-decl name='carom_height_field_def' type-id='955be106' id='62e7449b'/>
    <typedef-decl name='carom_hinge_joint_def' type-id='5e490bb2' id='245e8895'/>
    <typedef-decl name='carom_hit' type-id='04c5b177' id='e027f384'/>
    <typedef-decl name='carom_job' type-id='c5c76c9c' id='1d74c0fa'/>
    <typedef-decl name='carom_joint_axis' type-id='3bedc0ef' id='afcd9f43'/>
    <typedef-decl name='carom_joint_frame' type-id='2515ac9c' id='a24445ff'/>
    <typedef-decl name='carom_joint_id' type-id='6e2e44ba' id='21a25ff3'/>
    <typedef-decl name='carom_joint_kind' type-id='b405608c' id='2f8211e0'/>
    <typedef-decl name='carom_joint_state' type-id='9e310fb8' id='7c762a33'/>
    <typedef-decl name='carom_limit' type-id='3e85a465' id='dcb81e2e'/>
    <typedef-decl name='carom_list_body' type-id='3b96d62f' id='6d1a90c8'/>
    <typedef-decl name='carom_list_contact' type-id='383a9cf1' id='80a6b8b0'/>
    <typedef-decl name='carom_list_def' type-id='8b5ebd26' id='001bbf53'/>
    <typedef-decl name='carom_list_pass' type-id='0ab06c1a' id='2c561dc5'/>
    <typedef-decl name='carom_list_result' type-id='8a9381ee' id='0cad56f5'/>
    <typedef-decl name='carom_manifold' type-id='c1db38fe' id='cd72308b'/>
    <typedef-decl name='carom_mass_def' type-id='12ac3522' id='06720b17'/>
    <typedef-decl name='carom_material' type-id='37d7f07b' id='6457756a'/>
    <typedef-decl name='carom_mesh_def' type-id='ae981027' id='314e270a'/>
    <typedef-decl name='carom_mesh_info' type-id='d24bd4ac' id='70097eaf'/>
    <typedef-decl name='carom_mix' type-id='4d8c518f' id='1e9549e3'/>
    <typedef-decl name='carom_motion' type-id='7b7b6225' id='11d07dc1'/>
    <typedef-decl name='carom_motor' type-id='db03e1f7' id='b44e5dc8'/>
    <typedef-decl name='carom_mover' type-id='e760cfb3' id='dba595f8'/>
    <typedef-decl name='carom_mover_def' type-id='206d907b' id='415e272c'/>
    <typedef-decl name='carom_mover_touch' type-id='3679f05b' id='a430e378'/>
    <typedef-decl name='carom_pair_filter' type-id='a1234026' id='9afa3c06'/>
    <typedef-decl name='carom_party' type-id='97616312' id='dbc83a35'/>
    <typedef-decl name='carom_pos' type-id='728f36ec' id='9b498c23'/>
    <typedef-decl name='carom_pose' type-id='e072d9ab' id='bac7d232'/>
    <typedef-decl name='carom_pose_columns' type-id='a11179a7' id='a17b8d02'/>
    <typedef-decl name='carom_pose_motor' type-id='ad48276d' id='29609d84'/>
    <typedef-decl name='carom_probe' type-id='71e4ee28' id='38233097'/>
    <typedef-decl name='carom_pulley_joint_def' type-id='24d3d92c' id='c62feb2d'/>
    <typedef-decl name='carom_quat' type-id='025bfbe5' id='eb1c3e24'/>
    <typedef-decl name='carom_query_filter' type-id='0f151bc9' id='c94103d4'/>
    <typedef-decl name='carom_rack_joint_def' type-id='3df169ce' id='4d0b8c13'/>
    <typedef-decl name='carom_ragdoll' type-id='cdb19cb9' id='fa8c1a6e'/>
    <typedef-decl name='carom_ragdoll_def' type-id='63ca8b39' id='ee40c3f2'/>
    <typedef-decl name='carom_ragdoll_motors' type-id='954d0508' id='84204951'/>
    <typedef-decl name='carom_ray' type-id='a16c15da' id='d1a528fd'/>
    <typedef-decl name='carom_ray_hit' type-id='17487840' id='04c5b177'/>
    <typedef-decl name='carom_shape' type-id='4015a8e3' id='c9a0d5dc'/>
    <typedef-decl name='carom_shape_info' type-id='14a08448' id='4c974ee1'/>
    <typedef-decl name='carom_shape_kind' type-id='2de26af3' id='531a3367'/>
    <typedef-decl name='carom_slider_joint_def' type-id='27ac044c' id='179a6629'/>
    <typedef-decl name='carom_slip_curve' type-id='4d62a26c' id='aaee9ec1'/>
    <typedef-decl name='carom_spring' type-id='61b14d73' id='58688faa'/>
    <typedef-decl name='carom_status' type-id='2f7104a9' id='7b33f565'/>
    <typedef-decl name='carom_symmetric' type-id='659e7eb9' id='4b615b06'/>
    <typedef-decl name='carom_symmetric_columns' type-id='25b7f3a9' id='6642aad6'/>
    <typedef-decl name='carom_tessellation' type-id='7b708f07' id='1635239a'/>
    <typedef-decl name='carom_triangle' type-id='929fc836' id='90fc386f'/>
    <typedef-decl name='carom_trust' type-id='569d56b3' id='7c637907'/>
    <typedef-decl name='carom_vec3' type-id='bb8abf35' id='ee1c834c'/>
    <typedef-decl name='carom_vehicle_def' type-id='d483c26e' id='ad8f7011'/>
    <typedef-decl name='carom_vehicle_id' type-id='ef68bcc2' id='dbdee397'/>
    <typedef-decl name='carom_vehicle_input' type-id='8479169d' id='071d3bce'/>
    <typedef-decl name='carom_vehicle_kind' type-id='3cecdee0' id='d7907cfc'/>
    <typedef-decl name='carom_vehicle_state' type-id='2926a4a0' id='44910e0f'/>
    <typedef-decl name='carom_weld_joint_def' type-id='ec84f701' id='c86c9c94'/>
    <typedef-decl name='carom_wheel_def' type-id='5658d775' id='5b5abb06'/>
    <typedef-decl name='carom_wheel_state' type-id='fa3b72e3' id='4b2485d8'/>
    <typedef-decl name='carom_world' type-id='eef0dfaa' id='ecc70fd9'/>
    <typedef-decl name='carom_world_def' type-id='2569b10e' id='02850e99'/>
    <typedef-decl name='carom_world_stats' type-id='cd56f4e2' id='e5bf4901'/>
    <typedef-decl name='int32_t' type-id='33f57a65' id='3ff5601b'/>
    <typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
    <typedef-decl name='uint16_t' type-id='253c2d2a' id='149c6638'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <array-type-def dimensions='1' type-id='b96825af' size-in-bits='16' id='0f4b9e74'>
      <subrange length='2' type-id='f0981eeb' id='52efc4ef'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='b96825af' size-in-bits='24' id='d3490169'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='b96825af' size-in-bits='40' id='0f4ddd0b'>
      <subrange length='5' type-id='f0981eeb' id='53010e10'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='b96825af' size-in-bits='48' id='0f562bd0'>
      <subrange length='6' type-id='f0981eeb' id='52fa524b'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='b96825af' size-in-bits='56' id='d3538ec5'>
      <subrange length='7' type-id='f0981eeb' id='16fc326e'/>
    </array-type-def>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unnamed-enum-underlying-type-64' is-anonymous='yes' size-in-bits='64' alignment-in-bits='64' id='94b8df49'/>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eed'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <type-decl name='unsigned short int' size-in-bits='16' id='f0981eec'/>
    <pointer-type-def type-id='f086f5f0' size-in-bits='64' id='9f3c55aa'/>
    <pointer-type-def type-id='c894953d' size-in-bits='64' id='d8e6b335'/>
    <pointer-type-def type-id='eb41940c' size-in-bits='64' id='31d08b37'/>
    <pointer-type-def type-id='c23ca0b1' size-in-bits='64' id='b2ee2be8'/>
    <pointer-type-def type-id='b1ecb21d' size-in-bits='64' id='b4f6bb0e'/>
    <pointer-type-def type-id='6f727fd7' size-in-bits='64' id='4fd5cf08'/>
    <pointer-type-def type-id='c34a9e50' size-in-bits='64' id='2fa3ee71'/>
    <pointer-type-def type-id='b03084f3' size-in-bits='64' id='7e95ca54'/>
    <pointer-type-def type-id='e8bcc461' size-in-bits='64' id='f029c3c0'/>
    <pointer-type-def type-id='8ce18411' size-in-bits='64' id='9a536a26'/>
    <pointer-type-def type-id='6b0309f1' size-in-bits='64' id='07db0c72'/>
    <pointer-type-def type-id='f6b28d54' size-in-bits='64' id='a8a0d39d'/>
    <pointer-type-def type-id='97fc3622' size-in-bits='64' id='27547b43'/>
    <pointer-type-def type-id='6a857821' size-in-bits='64' id='3ac324e8'/>
    <pointer-type-def type-id='71ad7d80' size-in-bits='64' id='7dcb32c3'/>
    <pointer-type-def type-id='7dcb32c3' size-in-bits='64' id='efe124cb'/>
    <pointer-type-def type-id='2a2a72c7' size-in-bits='64' id='c1764948'/>
    <pointer-type-def type-id='f7812ded' size-in-bits='64' id='300cfacc'/>
    <pointer-type-def type-id='bf3a58b9' size-in-bits='64' id='9ac0dd4a'/>
    <pointer-type-def type-id='b8d26024' size-in-bits='64' id='eb21c57d'/>
    <pointer-type-def type-id='b9d261b7' size-in-bits='64' id='811ee008'/>
    <pointer-type-def type-id='29659b84' size-in-bits='64' id='dc0c51fd'/>
    <pointer-type-def type-id='2a659d17' size-in-bits='64' id='72096c88'/>
    <pointer-type-def type-id='c607de92' size-in-bits='64' id='d227c51f'/>
    <pointer-type-def type-id='3378eb6f' size-in-bits='64' id='296aa654'/>
    <pointer-type-def type-id='a9a3f5a0' size-in-bits='64' id='95f477a3'/>
    <pointer-type-def type-id='66ba0856' size-in-bits='64' id='bc88642f'/>
    <pointer-type-def type-id='60694a62' size-in-bits='64' id='85e09e5f'/>
    <pointer-type-def type-id='5cc75d30' size-in-bits='64' id='63d7f3d1'/>
    <pointer-type-def type-id='b5eec0a4' size-in-bits='64' id='316cddb9'/>
    <pointer-type-def type-id='86c235d3' size-in-bits='64' id='7aa03f9c'/>
    <pointer-type-def type-id='baadab4b' size-in-bits='64' id='2c1cb746'/>
    <pointer-type-def type-id='ae8aea72' size-in-bits='64' id='e572b6eb'/>
    <pointer-type-def type-id='79de418b' size-in-bits='64' id='7ccbbc24'/>
    <pointer-type-def type-id='3cc96c76' size-in-bits='64' id='4a99ea27'/>
    <pointer-type-def type-id='20fe3697' size-in-bits='64' id='b1a9aaa4'/>
    <pointer-type-def type-id='ed2cd1da' size-in-bits='64' id='a98c66df'/>
    <pointer-type-def type-id='b02e51bf' size-in-bits='64' id='30ef6f04'/>
    <pointer-type-def type-id='c58eb17d' size-in-bits='64' id='8a0ec2ce'/>
    <pointer-type-def type-id='286996a1' size-in-bits='64' id='848a6410'/>
    <pointer-type-def type-id='91ff4bbc' size-in-bits='64' id='73883a2d'/>
    <pointer-type-def type-id='70386c96' size-in-bits='64' id='4268e933'/>
    <pointer-type-def type-id='faea705a' size-in-bits='64' id='8ef932f1'/>
    <pointer-type-def type-id='19ea9d89' size-in-bits='64' id='2b48fef0'/>
    <pointer-type-def type-id='5c6e8ccf' size-in-bits='64' id='57751654'/>
    <pointer-type-def type-id='454d41ad' size-in-bits='64' id='a7888398'/>
    <pointer-type-def type-id='481b5b7b' size-in-bits='64' id='c0cebd58'/>
    <pointer-type-def type-id='450bbbad' size-in-bits='64' id='807ac0c0'/>
    <pointer-type-def type-id='e4f225d2' size-in-bits='64' id='b59335e5'/>
    <pointer-type-def type-id='de3b893e' size-in-bits='64' id='44786e0f'/>
    <pointer-type-def type-id='44786e0f' size-in-bits='64' id='ee95643f'/>
    <pointer-type-def type-id='54e62562' size-in-bits='64' id='4e68ea47'/>
    <pointer-type-def type-id='b4585a83' size-in-bits='64' id='e9d7ee72'/>
    <pointer-type-def type-id='62e7449b' size-in-bits='64' id='1b9d481c'/>
    <pointer-type-def type-id='245e8895' size-in-bits='64' id='3f9998d0'/>
    <pointer-type-def type-id='e027f384' size-in-bits='64' id='b827fbff'/>
    <pointer-type-def type-id='1d74c0fa' size-in-bits='64' id='e663ee71'/>
    <pointer-type-def type-id='afcd9f43' size-in-bits='64' id='c39df0b0'/>
    <pointer-type-def type-id='a24445ff' size-in-bits='64' id='aee3789a'/>
    <pointer-type-def type-id='21a25ff3' size-in-bits='64' id='78ef63b8'/>
    <pointer-type-def type-id='2f8211e0' size-in-bits='64' id='8567a8bd'/>
    <pointer-type-def type-id='7c762a33' size-in-bits='64' id='a5af40be'/>
    <pointer-type-def type-id='dcb81e2e' size-in-bits='64' id='b59bb3b5'/>
    <pointer-type-def type-id='6d1a90c8' size-in-bits='64' id='889d16c7'/>
    <pointer-type-def type-id='80a6b8b0' size-in-bits='64' id='de4ceb79'/>
    <pointer-type-def type-id='001bbf53' size-in-bits='64' id='0e2efddc'/>
    <pointer-type-def type-id='2c561dc5' size-in-bits='64' id='4723f958'/>
    <pointer-type-def type-id='0cad56f5' size-in-bits='64' id='b2b4ea24'/>
    <pointer-type-def type-id='cd72308b' size-in-bits='64' id='c797ad54'/>
    <pointer-type-def type-id='06720b17' size-in-bits='64' id='8acee640'/>
    <pointer-type-def type-id='6457756a' size-in-bits='64' id='055445fb'/>
    <pointer-type-def type-id='314e270a' size-in-bits='64' id='ef65780f'/>
    <pointer-type-def type-id='70097eaf' size-in-bits='64' id='cace6b6a'/>
    <pointer-type-def type-id='1e9549e3' size-in-bits='64' id='0469d656'/>
    <pointer-type-def type-id='11d07dc1' size-in-bits='64' id='cb9bcae2'/>
    <pointer-type-def type-id='b44e5dc8' size-in-bits='64' id='b3d2370f'/>
    <pointer-type-def type-id='dba595f8' size-in-bits='64' id='9596f613'/>
    <pointer-type-def type-id='415e272c' size-in-bits='64' id='82e6a54b'/>
    <pointer-type-def type-id='a430e378' size-in-bits='64' id='2e4bfaab'/>
    <pointer-type-def type-id='9afa3c06' size-in-bits='64' id='b50c11d5'/>
    <pointer-type-def type-id='dbc83a35' size-in-bits='64' id='bd6c6270'/>
    <pointer-type-def type-id='9b498c23' size-in-bits='64' id='6108041a'/>
    <pointer-type-def type-id='bac7d232' size-in-bits='64' id='521caeeb'/>
    <pointer-type-def type-id='a17b8d02' size-in-bits='64' id='002b76df'/>
    <pointer-type-def type-id='29609d84' size-in-bits='64' id='8c17313d'/>
    <pointer-type-def type-id='38233097' size-in-bits='64' id='7d57f26e'/>
    <pointer-type-def type-id='c62feb2d' size-in-bits='64' id='79c5468a'/>
    <pointer-type-def type-id='eb1c3e24' size-in-bits='64' id='b58d7b45'/>
    <pointer-type-def type-id='c94103d4' size-in-bits='64' id='bbadeec1'/>
    <pointer-type-def type-id='4d0b8c13' size-in-bits='64' id='54140264'/>
    <pointer-type-def type-id='fa8c1a6e' size-in-bits='64' id='ca9c1271'/>
    <pointer-type-def type-id='ee40c3f2' size-in-bits='64' id='dfe53101'/>
    <pointer-type-def type-id='84204951' size-in-bits='64' id='e6af2ade'/>
    <pointer-type-def type-id='d1a528fd' size-in-bits='64' id='8c5441f8'/>
    <pointer-type-def type-id='04c5b177' size-in-bits='64' id='7903a0d6'/>
    <pointer-type-def type-id='c9a0d5dc' size-in-bits='64' id='33785113'/>
    <qualified-type-def type-id='33785113' const='yes' id='77c799a8'/>
    <pointer-type-def type-id='77c799a8' size-in-bits='64' id='1136a7a6'/>
    <pointer-type-def type-id='33785113' size-in-bits='64' id='3f67dcbb'/>
    <pointer-type-def type-id='4c974ee1' size-in-bits='64' id='864df91e'/>
    <pointer-type-def type-id='531a3367' size-in-bits='64' id='2c36a97c'/>
    <pointer-type-def type-id='179a6629' size-in-bits='64' id='ff14713a'/>
    <pointer-type-def type-id='aaee9ec1' size-in-bits='64' id='eb5b2e0a'/>
    <pointer-type-def type-id='58688faa' size-in-bits='64' id='88dc53e3'/>
    <pointer-type-def type-id='7b33f565' size-in-bits='64' id='56b7974e'/>
    <pointer-type-def type-id='4b615b06' size-in-bits='64' id='9925a361'/>
    <pointer-type-def type-id='6642aad6' size-in-bits='64' id='685205c1'/>
    <pointer-type-def type-id='1635239a' size-in-bits='64' id='b891338f'/>
    <pointer-type-def type-id='90fc386f' size-in-bits='64' id='d1cd848c'/>
    <pointer-type-def type-id='7c637907' size-in-bits='64' id='eb3458e2'/>
    <pointer-type-def type-id='ee1c834c' size-in-bits='64' id='891ad355'/>
    <pointer-type-def type-id='ad8f7011' size-in-bits='64' id='2386f084'/>
    <pointer-type-def type-id='dbdee397' size-in-bits='64' id='cfb53890'/>
    <pointer-type-def type-id='071d3bce' size-in-bits='64' id='8ac3a20d'/>
    <pointer-type-def type-id='d7907cfc' size-in-bits='64' id='5fd764d5'/>
    <pointer-type-def type-id='44910e0f' size-in-bits='64' id='2f176d36'/>
    <pointer-type-def type-id='c86c9c94' size-in-bits='64' id='b78e4d49'/>
    <pointer-type-def type-id='5b5abb06' size-in-bits='64' id='f13992b5'/>
    <pointer-type-def type-id='4b2485d8' size-in-bits='64' id='b53e4633'/>
    <pointer-type-def type-id='ecc70fd9' size-in-bits='64' id='31002538'/>
    <pointer-type-def type-id='31002538' size-in-bits='64' id='353a5b56'/>
    <pointer-type-def type-id='02850e99' size-in-bits='64' id='42b9c7d4'/>
    <pointer-type-def type-id='e5bf4901' size-in-bits='64' id='aecc9540'/>
    <qualified-type-def type-id='eb41940c' const='yes' id='3c2c717c'/>
    <pointer-type-def type-id='3c2c717c' size-in-bits='64' id='0ff66a62'/>
    <qualified-type-def type-id='b1ecb21d' const='yes' id='dbdb4c8d'/>
    <pointer-type-def type-id='dbdb4c8d' size-in-bits='64' id='c139aae5'/>
    <qualified-type-def type-id='b03084f3' const='yes' id='c6e42343'/>
    <pointer-type-def type-id='c6e42343' size-in-bits='64' id='8223be4b'/>
    <qualified-type-def type-id='6b0309f1' const='yes' id='964b0821'/>
    <pointer-type-def type-id='964b0821' size-in-bits='64' id='a31da951'/>
    <qualified-type-def type-id='97fc3622' const='yes' id='895072d2'/>
    <pointer-type-def type-id='895072d2' size-in-bits='64' id='21a4fc68'/>
    <qualified-type-def type-id='6a857821' const='yes' id='9e044751'/>
    <pointer-type-def type-id='9e044751' size-in-bits='64' id='3bbc86a1'/>
    <qualified-type-def type-id='71ad7d80' const='yes' id='a0765b50'/>
    <pointer-type-def type-id='a0765b50' size-in-bits='64' id='1452010e'/>
    <qualified-type-def type-id='2a2a72c7' const='yes' id='08bcc697'/>
    <pointer-type-def type-id='08bcc697' size-in-bits='64' id='7e2cdb87'/>
    <qualified-type-def type-id='66ba0856' const='yes' id='68017be6'/>
    <pointer-type-def type-id='68017be6' size-in-bits='64' id='8655e224'/>
    <qualified-type-def type-id='5cc75d30' const='yes' id='88e3d080'/>
    <pointer-type-def type-id='88e3d080' size-in-bits='64' id='28a17b9e'/>
    <qualified-type-def type-id='b5eec0a4' const='yes' id='21c7f054'/>
    <pointer-type-def type-id='21c7f054' size-in-bits='64' id='abbf965a'/>
    <qualified-type-def type-id='86c235d3' const='yes' id='f0682d83'/>
    <pointer-type-def type-id='f0682d83' size-in-bits='64' id='1cffe10b'/>
    <qualified-type-def type-id='baadab4b' const='yes' id='aea968db'/>
    <pointer-type-def type-id='aea968db' size-in-bits='64' id='e5b03363'/>
    <qualified-type-def type-id='ae8aea72' const='yes' id='4f803822'/>
    <pointer-type-def type-id='4f803822' size-in-bits='64' id='2ed83498'/>
    <qualified-type-def type-id='3cc96c76' const='yes' id='e6bb7706'/>
    <pointer-type-def type-id='e6bb7706' size-in-bits='64' id='651c9a44'/>
    <qualified-type-def type-id='20fe3697' const='yes' id='09a1e707'/>
    <pointer-type-def type-id='09a1e707' size-in-bits='64' id='56deebd7'/>
    <qualified-type-def type-id='ed2cd1da' const='yes' id='ea97194a'/>
    <pointer-type-def type-id='ea97194a' size-in-bits='64' id='abdcf220'/>
    <qualified-type-def type-id='faea705a' const='yes' id='9170d96a'/>
    <pointer-type-def type-id='9170d96a' size-in-bits='64' id='34a5ffc0'/>
    <qualified-type-def type-id='19ea9d89' const='yes' id='6e646979'/>
    <pointer-type-def type-id='6e646979' size-in-bits='64' id='1b11cda9'/>
    <qualified-type-def type-id='481b5b7b' const='yes' id='b14c56cb'/>
    <pointer-type-def type-id='b14c56cb' size-in-bits='64' id='fc2cc433'/>
    <qualified-type-def type-id='e4f225d2' const='yes' id='67a97242'/>
    <pointer-type-def type-id='67a97242' size-in-bits='64' id='97bf19b8'/>
    <qualified-type-def type-id='de3b893e' const='yes' id='c50aac6e'/>
    <pointer-type-def type-id='c50aac6e' size-in-bits='64' id='73cd2f0c'/>
    <qualified-type-def type-id='54e62562' const='yes' id='9e9675f2'/>
    <pointer-type-def type-id='9e9675f2' size-in-bits='64' id='7edb8308'/>
    <qualified-type-def type-id='62e7449b' const='yes' id='1aa49b4b'/>
    <pointer-type-def type-id='1aa49b4b' size-in-bits='64' id='522099b3'/>
    <qualified-type-def type-id='245e8895' const='yes' id='58d3e1a5'/>
    <pointer-type-def type-id='58d3e1a5' size-in-bits='64' id='648c141d'/>
    <qualified-type-def type-id='21a25ff3' const='yes' id='0f37fc83'/>
    <pointer-type-def type-id='0f37fc83' size-in-bits='64' id='9e22be0b'/>
    <qualified-type-def type-id='dcb81e2e' const='yes' id='9eceeefe'/>
    <pointer-type-def type-id='9eceeefe' size-in-bits='64' id='d3c1f7bc'/>
    <qualified-type-def type-id='80a6b8b0' const='yes' id='96358fa0'/>
    <pointer-type-def type-id='96358fa0' size-in-bits='64' id='0050f63e'/>
    <qualified-type-def type-id='001bbf53' const='yes' id='1f992083'/>
    <pointer-type-def type-id='1f992083' size-in-bits='64' id='670e6a0b'/>
    <qualified-type-def type-id='06720b17' const='yes' id='84b35ac7'/>
    <pointer-type-def type-id='84b35ac7' size-in-bits='64' id='d3582317'/>
    <qualified-type-def type-id='6457756a' const='yes' id='3fc5477a'/>
    <pointer-type-def type-id='3fc5477a' size-in-bits='64' id='b38f42f0'/>
    <qualified-type-def type-id='314e270a' const='yes' id='a7d20f5a'/>
    <pointer-type-def type-id='a7d20f5a' size-in-bits='64' id='9fae4d50'/>
    <qualified-type-def type-id='b44e5dc8' const='yes' id='dc63be38'/>
    <pointer-type-def type-id='dc63be38' size-in-bits='64' id='03043656'/>
    <qualified-type-def type-id='415e272c' const='yes' id='ec5946bc'/>
    <pointer-type-def type-id='ec5946bc' size-in-bits='64' id='a68a1e22'/>
    <qualified-type-def type-id='dbc83a35' const='yes' id='1846b125'/>
    <pointer-type-def type-id='1846b125' size-in-bits='64' id='4648ba9d'/>
    <qualified-type-def type-id='bac7d232' const='yes' id='3ab75e42'/>
    <pointer-type-def type-id='3ab75e42' size-in-bits='64' id='d6a99db8'/>
    <qualified-type-def type-id='a17b8d02' const='yes' id='ab1563f2'/>
    <pointer-type-def type-id='ab1563f2' size-in-bits='64' id='2aac2d08'/>
    <qualified-type-def type-id='29609d84' const='yes' id='d3fc0bb4'/>
    <pointer-type-def type-id='d3fc0bb4' size-in-bits='64' id='53c649ba'/>
    <qualified-type-def type-id='38233097' const='yes' id='76aee087'/>
    <pointer-type-def type-id='76aee087' size-in-bits='64' id='824bb057'/>
    <qualified-type-def type-id='c62feb2d' const='yes' id='daf6d77d'/>
    <pointer-type-def type-id='daf6d77d' size-in-bits='64' id='0994fdf5'/>
    <qualified-type-def type-id='c94103d4' const='yes' id='0ff145c4'/>
    <pointer-type-def type-id='0ff145c4' size-in-bits='64' id='06d115aa'/>
    <qualified-type-def type-id='4d0b8c13' const='yes' id='0f189a63'/>
    <pointer-type-def type-id='0f189a63' size-in-bits='64' id='0cbae0eb'/>
    <qualified-type-def type-id='fa8c1a6e' const='yes' id='0cc87a7e'/>
    <pointer-type-def type-id='0cc87a7e' size-in-bits='64' id='7398923c'/>
    <qualified-type-def type-id='ee40c3f2' const='yes' id='8a6427a2'/>
    <pointer-type-def type-id='8a6427a2' size-in-bits='64' id='63aa3b18'/>
    <qualified-type-def type-id='84204951' const='yes' id='e050e781'/>
    <pointer-type-def type-id='e050e781' size-in-bits='64' id='ca5cb231'/>
    <qualified-type-def type-id='d1a528fd' const='yes' id='951f326d'/>
    <pointer-type-def type-id='951f326d' size-in-bits='64' id='071c25c5'/>
    <qualified-type-def type-id='c9a0d5dc' const='yes' id='8ddb4ccc'/>
    <pointer-type-def type-id='8ddb4ccc' size-in-bits='64' id='363a0e12'/>
    <qualified-type-def type-id='179a6629' const='yes' id='a5cd0319'/>
    <pointer-type-def type-id='a5cd0319' size-in-bits='64' id='34bc0949'/>
    <qualified-type-def type-id='ee1c834c' const='yes' id='350ed9dc'/>
    <pointer-type-def type-id='350ed9dc' size-in-bits='64' id='7c611e42'/>
    <qualified-type-def type-id='ad8f7011' const='yes' id='3c80fa01'/>
    <pointer-type-def type-id='3c80fa01' size-in-bits='64' id='6a09d1b1'/>
    <qualified-type-def type-id='071d3bce' const='yes' id='0e0cd39e'/>
    <pointer-type-def type-id='0e0cd39e' size-in-bits='64' id='d231445c'/>
    <qualified-type-def type-id='c86c9c94' const='yes' id='dc14cae4'/>
    <pointer-type-def type-id='dc14cae4' size-in-bits='64' id='42bb424a'/>
    <qualified-type-def type-id='5b5abb06' const='yes' id='5bfe7d76'/>
    <pointer-type-def type-id='5bfe7d76' size-in-bits='64' id='2d9f57d4'/>
    <qualified-type-def type-id='4b2485d8' const='yes' id='31e51da8'/>
    <pointer-type-def type-id='31e51da8' size-in-bits='64' id='0dad73a6'/>
    <qualified-type-def type-id='ecc70fd9' const='yes' id='61e89109'/>
    <pointer-type-def type-id='61e89109' size-in-bits='64' id='441c7a19'/>
    <qualified-type-def type-id='02850e99' const='yes' id='97340da9'/>
    <pointer-type-def type-id='97340da9' size-in-bits='64' id='89f14539'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <qualified-type-def type-id='a6c45d85' const='yes' id='73f3791e'/>
    <pointer-type-def type-id='73f3791e' size-in-bits='64' id='bc47ccdc'/>
    <qualified-type-def type-id='149c6638' const='yes' id='b01a5ac8'/>
    <pointer-type-def type-id='b01a5ac8' size-in-bits='64' id='1b7d11c6'/>
    <qualified-type-def type-id='8f92235e' const='yes' id='b9930aae'/>
    <pointer-type-def type-id='b9930aae' size-in-bits='64' id='a6798dcc'/>
    <pointer-type-def type-id='a6c45d85' size-in-bits='64' id='361f7a7d'/>
    <pointer-type-def type-id='b59d7dce' size-in-bits='64' id='78c01427'/>
    <pointer-type-def type-id='8f92235e' size-in-bits='64' id='90421557'/>
    <pointer-type-def type-id='9c313c2d' size-in-bits='64' id='5d6479ae'/>
    <pointer-type-def type-id='31770ed6' size-in-bits='64' id='bc9eb5a8'/>
    <pointer-type-def type-id='3e222d72' size-in-bits='64' id='2aecca1c'/>
    <pointer-type-def type-id='48b7d55f' size-in-bits='64' id='a243270b'/>
    <pointer-type-def type-id='60a1059b' size-in-bits='64' id='ff881fe7'/>
    <pointer-type-def type-id='fadf89de' size-in-bits='64' id='30e7a130'/>
    <pointer-type-def type-id='6e5c56d1' size-in-bits='64' id='8ac28575'/>
    <pointer-type-def type-id='9de18911' size-in-bits='64' id='ee1b0d7d'/>
    <pointer-type-def type-id='cc99614b' size-in-bits='64' id='3a3d8b4f'/>
    <pointer-type-def type-id='65c9a2a8' size-in-bits='64' id='1f6ac5aa'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <pointer-type-def type-id='372c10fc' size-in-bits='64' id='71b26e6e'/>
    <class-decl name='carom_chunk' is-struct='yes' visibility='default' is-declaration-only='yes' id='c48aa6d3'/>
    <class-decl name='carom_gltf' is-struct='yes' visibility='default' is-declaration-only='yes' id='7cc257e7'/>
    <class-decl name='carom_shape' is-struct='yes' visibility='default' is-declaration-only='yes' id='4015a8e3'/>
    <class-decl name='carom_world' is-struct='yes' visibility='default' is-declaration-only='yes' id='eef0dfaa'/>
    <type-decl name='void' id='48b5725f'/>
    <function-decl name='carom_last_error' mangled-name='carom_last_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_last_error'>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='carom_status_name' mangled-name='carom_status_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_status_name'>
      <parameter type-id='7b33f565'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='carom_backend_is_available' mangled-name='carom_backend_is_available' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_backend_is_available'>
      <parameter type-id='c23ca0b1'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='carom_backend_name' mangled-name='carom_backend_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_backend_name'>
      <parameter type-id='c23ca0b1'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='carom_backend_lanes' mangled-name='carom_backend_lanes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_backend_lanes'>
      <parameter type-id='c23ca0b1'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='carom_body_def_init' mangled-name='carom_body_def_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_def_init'>
      <parameter type-id='7e95ca54'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_body_create' mangled-name='carom_body_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_create'>
      <parameter type-id='31002538'/>
      <parameter type-id='8223be4b'/>
      <parameter type-id='f029c3c0'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_destroy' mangled-name='carom_body_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_destroy'>
      <parameter type-id='31002538'/>
      <parameter type-id='e8bcc461'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_exists' mangled-name='carom_body_exists' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_exists'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='e8bcc461'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='carom_body_get_def_sized' mangled-name='carom_body_get_def_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_get_def_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='7e95ca54'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_get_state_sized' mangled-name='carom_body_get_state_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_get_state_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='9a536a26'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_get_velocity_at' mangled-name='carom_body_get_velocity_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_get_velocity_at'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='9b498c23'/>
      <parameter type-id='891ad355'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_get_bounds' mangled-name='carom_body_get_bounds' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_get_bounds'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='6108041a'/>
      <parameter type-id='6108041a'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_get_colliders' mangled-name='carom_body_get_colliders' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_get_colliders'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='300cfacc'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_get_joints' mangled-name='carom_body_get_joints' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_get_joints'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='78ef63b8'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_set_pose' mangled-name='carom_body_set_pose' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_set_pose'>
      <parameter type-id='31002538'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='9b498c23'/>
      <parameter type-id='eb1c3e24'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_move_to' mangled-name='carom_body_move_to' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_move_to'>
      <parameter type-id='31002538'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='9b498c23'/>
      <parameter type-id='eb1c3e24'/>
      <parameter type-id='a6c45d85'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_set_velocity' mangled-name='carom_body_set_velocity' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_set_velocity'>
      <parameter type-id='31002538'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='ee1c834c'/>
      <parameter type-id='ee1c834c'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_set_linear_velocity' mangled-name='carom_body_set_linear_velocity' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_set_linear_velocity'>
      <parameter type-id='31002538'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='ee1c834c'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_set_angular_velocity' mangled-name='carom_body_set_angular_velocity' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_set_angular_velocity'>
      <parameter type-id='31002538'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='ee1c834c'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_set_locks' mangled-name='carom_body_set_locks' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_set_locks'>
      <parameter type-id='31002538'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='8f92235e'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_set_gravity_scale' mangled-name='carom_body_set_gravity_scale' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_set_gravity_scale'>
      <parameter type-id='31002538'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='a6c45d85'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_set_damping' mangled-name='carom_body_set_damping' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_set_damping'>
      <parameter type-id='31002538'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='a6c45d85'/>
      <parameter type-id='a6c45d85'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_set_user_data' mangled-name='carom_body_set_user_data' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_set_user_data'>
      <parameter type-id='31002538'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_get_user_data' mangled-name='carom_body_get_user_data' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_get_user_data'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='5d6479ae'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_set_motion' mangled-name='carom_body_set_motion' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_set_motion'>
      <parameter type-id='31002538'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='11d07dc1'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_set_enabled' mangled-name='carom_body_set_enabled' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_set_enabled'>
      <parameter type-id='31002538'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='c894953d'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_is_asleep' mangled-name='carom_body_is_asleep' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_is_asleep'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='d8e6b335'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_wake' mangled-name='carom_body_wake' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_wake'>
      <parameter type-id='31002538'/>
      <parameter type-id='e8bcc461'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_sleep' mangled-name='carom_body_sleep' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_sleep'>
      <parameter type-id='31002538'/>
      <parameter type-id='e8bcc461'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_set_sleep_allowed' mangled-name='carom_body_set_sleep_allowed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_set_sleep_allowed'>
      <parameter type-id='31002538'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='c894953d'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_apply_force' mangled-name='carom_body_apply_force' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_apply_force'>
      <parameter type-id='31002538'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='ee1c834c'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_apply_force_at' mangled-name='carom_body_apply_force_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_apply_force_at'>
      <parameter type-id='31002538'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='ee1c834c'/>
      <parameter type-id='9b498c23'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_apply_torque' mangled-name='carom_body_apply_torque' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_apply_torque'>
      <parameter type-id='31002538'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='ee1c834c'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_apply_impulse' mangled-name='carom_body_apply_impulse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_apply_impulse'>
      <parameter type-id='31002538'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='ee1c834c'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_apply_impulse_at' mangled-name='carom_body_apply_impulse_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_apply_impulse_at'>
      <parameter type-id='31002538'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='ee1c834c'/>
      <parameter type-id='9b498c23'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_apply_angular_impulse' mangled-name='carom_body_apply_angular_impulse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_apply_angular_impulse'>
      <parameter type-id='31002538'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='ee1c834c'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_apply_steady_force' mangled-name='carom_body_apply_steady_force' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_apply_steady_force'>
      <parameter type-id='31002538'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='ee1c834c'/>
      <parameter type-id='ee1c834c'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_mass_def_init' mangled-name='carom_mass_def_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_mass_def_init'>
      <parameter type-id='8acee640'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_body_set_mass' mangled-name='carom_body_set_mass' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_set_mass'>
      <parameter type-id='31002538'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='d3582317'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_get_mass_sized' mangled-name='carom_body_get_mass_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_get_mass_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='8acee640'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_mass_def_move_centre' mangled-name='carom_mass_def_move_centre' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_mass_def_move_centre'>
      <parameter type-id='8acee640'/>
      <parameter type-id='ee1c834c'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_collider_def_init' mangled-name='carom_collider_def_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_collider_def_init'>
      <parameter type-id='c1764948'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_collider_create' mangled-name='carom_collider_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_collider_create'>
      <parameter type-id='31002538'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='7e2cdb87'/>
      <parameter type-id='300cfacc'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_collider_destroy' mangled-name='carom_collider_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_collider_destroy'>
      <parameter type-id='31002538'/>
      <parameter type-id='f7812ded'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_collider_exists' mangled-name='carom_collider_exists' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_collider_exists'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='f7812ded'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='carom_collider_get_def_sized' mangled-name='carom_collider_get_def_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_collider_get_def_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='f7812ded'/>
      <parameter type-id='c1764948'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_collider_set_def' mangled-name='carom_collider_set_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_collider_set_def'>
      <parameter type-id='31002538'/>
      <parameter type-id='f7812ded'/>
      <parameter type-id='7e2cdb87'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_collider_set_user_data' mangled-name='carom_collider_set_user_data' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_collider_set_user_data'>
      <parameter type-id='31002538'/>
      <parameter type-id='f7812ded'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_collider_get_user_data' mangled-name='carom_collider_get_user_data' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_collider_get_user_data'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='f7812ded'/>
      <parameter type-id='5d6479ae'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_collider_get_body' mangled-name='carom_collider_get_body' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_collider_get_body'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='f7812ded'/>
      <parameter type-id='f029c3c0'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_create_many_strided' mangled-name='carom_body_create_many_strided' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_create_many_strided'>
      <parameter type-id='31002538'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='8223be4b'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='a6798dcc'/>
      <parameter type-id='7e2cdb87'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='f029c3c0'/>
      <parameter type-id='300cfacc'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_pose_columns_init' mangled-name='carom_pose_columns_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_pose_columns_init'>
      <parameter type-id='002b76df'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_world_get_moved' mangled-name='carom_world_get_moved' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_get_moved'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='2aac2d08'/>
      <parameter type-id='78c01427'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_chunk_create_strided' mangled-name='carom_chunk_create_strided' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_chunk_create_strided'>
      <parameter type-id='0ff66a62'/>
      <parameter type-id='7e2cdb87'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='efe124cb'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_chunk_destroy' mangled-name='carom_chunk_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_chunk_destroy'>
      <parameter type-id='7dcb32c3'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_world_add_chunk' mangled-name='carom_world_add_chunk' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_add_chunk'>
      <parameter type-id='31002538'/>
      <parameter type-id='1452010e'/>
      <parameter type-id='8223be4b'/>
      <parameter type-id='f029c3c0'/>
      <parameter type-id='300cfacc'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_quat_about' mangled-name='carom_quat_about' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_quat_about'>
      <parameter type-id='ee1c834c'/>
      <parameter type-id='a6c45d85'/>
      <return type-id='eb1c3e24'/>
    </function-decl>
    <function-decl name='carom_quat_multiply' mangled-name='carom_quat_multiply' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_quat_multiply'>
      <parameter type-id='eb1c3e24'/>
      <parameter type-id='eb1c3e24'/>
      <return type-id='eb1c3e24'/>
    </function-decl>
    <function-decl name='carom_quat_rotate' mangled-name='carom_quat_rotate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_quat_rotate'>
      <parameter type-id='eb1c3e24'/>
      <parameter type-id='ee1c834c'/>
      <return type-id='ee1c834c'/>
    </function-decl>
    <function-decl name='carom_pose_to_world' mangled-name='carom_pose_to_world' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_pose_to_world'>
      <parameter type-id='bac7d232'/>
      <parameter type-id='ee1c834c'/>
      <return type-id='9b498c23'/>
    </function-decl>
    <function-decl name='carom_pose_to_local' mangled-name='carom_pose_to_local' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_pose_to_local'>
      <parameter type-id='bac7d232'/>
      <parameter type-id='9b498c23'/>
      <return type-id='ee1c834c'/>
    </function-decl>
    <function-decl name='carom_pose_interpolate' mangled-name='carom_pose_interpolate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_pose_interpolate'>
      <parameter type-id='bac7d232'/>
      <parameter type-id='bac7d232'/>
      <parameter type-id='a6c45d85'/>
      <return type-id='bac7d232'/>
    </function-decl>
    <function-decl name='carom_collide' mangled-name='carom_collide' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_collide'>
      <parameter type-id='c23ca0b1'/>
      <parameter type-id='363a0e12'/>
      <parameter type-id='d6a99db8'/>
      <parameter type-id='363a0e12'/>
      <parameter type-id='d6a99db8'/>
      <parameter type-id='a6c45d85'/>
      <parameter type-id='c797ad54'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_fluid_def_init' mangled-name='carom_fluid_def_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_fluid_def_init'>
      <parameter type-id='2b48fef0'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_fluid_create' mangled-name='carom_fluid_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_fluid_create'>
      <parameter type-id='31002538'/>
      <parameter type-id='1b11cda9'/>
      <parameter type-id='57751654'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_fluid_destroy' mangled-name='carom_fluid_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_fluid_destroy'>
      <parameter type-id='31002538'/>
      <parameter type-id='5c6e8ccf'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_fluid_set_def' mangled-name='carom_fluid_set_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_fluid_set_def'>
      <parameter type-id='31002538'/>
      <parameter type-id='5c6e8ccf'/>
      <parameter type-id='1b11cda9'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_fluid_get_def_sized' mangled-name='carom_fluid_get_def_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_fluid_get_def_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='5c6e8ccf'/>
      <parameter type-id='2b48fef0'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_get_fluids' mangled-name='carom_world_get_fluids' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_get_fluids'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='57751654'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_get_frame_at' mangled-name='carom_body_get_frame_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_get_frame_at'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='9b498c23'/>
      <parameter type-id='eb1c3e24'/>
      <parameter type-id='aee3789a'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_limit_init' mangled-name='carom_limit_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_limit_init'>
      <parameter type-id='b59bb3b5'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_motor_init' mangled-name='carom_motor_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_motor_init'>
      <parameter type-id='b3d2370f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_pose_motor_init' mangled-name='carom_pose_motor_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_pose_motor_init'>
      <parameter type-id='8c17313d'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_ball_joint_def_init' mangled-name='carom_ball_joint_def_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_ball_joint_def_init'>
      <parameter type-id='b4f6bb0e'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_hinge_joint_def_init' mangled-name='carom_hinge_joint_def_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_hinge_joint_def_init'>
      <parameter type-id='3f9998d0'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_slider_joint_def_init' mangled-name='carom_slider_joint_def_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_slider_joint_def_init'>
      <parameter type-id='ff14713a'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_weld_joint_def_init' mangled-name='carom_weld_joint_def_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_weld_joint_def_init'>
      <parameter type-id='b78e4d49'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_distance_joint_def_init' mangled-name='carom_distance_joint_def_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_distance_joint_def_init'>
      <parameter type-id='7aa03f9c'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_general_joint_def_init' mangled-name='carom_general_joint_def_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_general_joint_def_init'>
      <parameter type-id='b59335e5'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_gear_joint_def_init' mangled-name='carom_gear_joint_def_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_gear_joint_def_init'>
      <parameter type-id='c0cebd58'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_rack_joint_def_init' mangled-name='carom_rack_joint_def_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_rack_joint_def_init'>
      <parameter type-id='54140264'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_pulley_joint_def_init' mangled-name='carom_pulley_joint_def_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_pulley_joint_def_init'>
      <parameter type-id='79c5468a'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_joint_create_ball' mangled-name='carom_joint_create_ball' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_joint_create_ball'>
      <parameter type-id='31002538'/>
      <parameter type-id='c139aae5'/>
      <parameter type-id='78ef63b8'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_joint_create_hinge' mangled-name='carom_joint_create_hinge' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_joint_create_hinge'>
      <parameter type-id='31002538'/>
      <parameter type-id='648c141d'/>
      <parameter type-id='78ef63b8'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_joint_create_slider' mangled-name='carom_joint_create_slider' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_joint_create_slider'>
      <parameter type-id='31002538'/>
      <parameter type-id='34bc0949'/>
      <parameter type-id='78ef63b8'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_joint_create_weld' mangled-name='carom_joint_create_weld' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_joint_create_weld'>
      <parameter type-id='31002538'/>
      <parameter type-id='42bb424a'/>
      <parameter type-id='78ef63b8'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_joint_create_distance' mangled-name='carom_joint_create_distance' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_joint_create_distance'>
      <parameter type-id='31002538'/>
      <parameter type-id='1cffe10b'/>
      <parameter type-id='78ef63b8'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_joint_create_general' mangled-name='carom_joint_create_general' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_joint_create_general'>
      <parameter type-id='31002538'/>
      <parameter type-id='97bf19b8'/>
      <parameter type-id='78ef63b8'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_joint_create_gear' mangled-name='carom_joint_create_gear' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_joint_create_gear'>
      <parameter type-id='31002538'/>
      <parameter type-id='fc2cc433'/>
      <parameter type-id='78ef63b8'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_joint_create_rack' mangled-name='carom_joint_create_rack' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_joint_create_rack'>
      <parameter type-id='31002538'/>
      <parameter type-id='0cbae0eb'/>
      <parameter type-id='78ef63b8'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_joint_create_pulley' mangled-name='carom_joint_create_pulley' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_joint_create_pulley'>
      <parameter type-id='31002538'/>
      <parameter type-id='0994fdf5'/>
      <parameter type-id='78ef63b8'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_joint_destroy' mangled-name='carom_joint_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_joint_destroy'>
      <parameter type-id='31002538'/>
      <parameter type-id='21a25ff3'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_joint_exists' mangled-name='carom_joint_exists' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_joint_exists'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='21a25ff3'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='carom_joint_get_kind' mangled-name='carom_joint_get_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_joint_get_kind'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='21a25ff3'/>
      <parameter type-id='8567a8bd'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_joint_get_def_sized' mangled-name='carom_joint_get_def_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_joint_get_def_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='21a25ff3'/>
      <parameter type-id='b59335e5'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_joint_set_def' mangled-name='carom_joint_set_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_joint_set_def'>
      <parameter type-id='31002538'/>
      <parameter type-id='21a25ff3'/>
      <parameter type-id='97bf19b8'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_joint_get_gear_def_sized' mangled-name='carom_joint_get_gear_def_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_joint_get_gear_def_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='21a25ff3'/>
      <parameter type-id='c0cebd58'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_joint_get_rack_def_sized' mangled-name='carom_joint_get_rack_def_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_joint_get_rack_def_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='21a25ff3'/>
      <parameter type-id='54140264'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_joint_get_pulley_def_sized' mangled-name='carom_joint_get_pulley_def_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_joint_get_pulley_def_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='21a25ff3'/>
      <parameter type-id='79c5468a'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_joint_set_pulley_length' mangled-name='carom_joint_set_pulley_length' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_joint_set_pulley_length'>
      <parameter type-id='31002538'/>
      <parameter type-id='21a25ff3'/>
      <parameter type-id='a6c45d85'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_joint_set_user_data' mangled-name='carom_joint_set_user_data' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_joint_set_user_data'>
      <parameter type-id='31002538'/>
      <parameter type-id='21a25ff3'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_joint_get_user_data' mangled-name='carom_joint_get_user_data' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_joint_get_user_data'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='21a25ff3'/>
      <parameter type-id='5d6479ae'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_joint_set_limit' mangled-name='carom_joint_set_limit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_joint_set_limit'>
      <parameter type-id='31002538'/>
      <parameter type-id='21a25ff3'/>
      <parameter type-id='afcd9f43'/>
      <parameter type-id='d3c1f7bc'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_joint_get_limit_sized' mangled-name='carom_joint_get_limit_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_joint_get_limit_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='21a25ff3'/>
      <parameter type-id='afcd9f43'/>
      <parameter type-id='b59bb3b5'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_joint_set_motor' mangled-name='carom_joint_set_motor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_joint_set_motor'>
      <parameter type-id='31002538'/>
      <parameter type-id='21a25ff3'/>
      <parameter type-id='afcd9f43'/>
      <parameter type-id='03043656'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_joint_get_motor_sized' mangled-name='carom_joint_get_motor_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_joint_get_motor_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='21a25ff3'/>
      <parameter type-id='afcd9f43'/>
      <parameter type-id='b3d2370f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_joint_set_pose_motor' mangled-name='carom_joint_set_pose_motor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_joint_set_pose_motor'>
      <parameter type-id='31002538'/>
      <parameter type-id='21a25ff3'/>
      <parameter type-id='53c649ba'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_joint_get_pose_motor_sized' mangled-name='carom_joint_get_pose_motor_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_joint_get_pose_motor_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='21a25ff3'/>
      <parameter type-id='8c17313d'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_joint_set_friction' mangled-name='carom_joint_set_friction' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_joint_set_friction'>
      <parameter type-id='31002538'/>
      <parameter type-id='21a25ff3'/>
      <parameter type-id='afcd9f43'/>
      <parameter type-id='a6c45d85'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_joint_get_friction' mangled-name='carom_joint_get_friction' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_joint_get_friction'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='21a25ff3'/>
      <parameter type-id='afcd9f43'/>
      <parameter type-id='361f7a7d'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_joint_measure' mangled-name='carom_joint_measure' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_joint_measure'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='21a25ff3'/>
      <parameter type-id='afcd9f43'/>
      <parameter type-id='361f7a7d'/>
      <parameter type-id='361f7a7d'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_joint_get_state_sized' mangled-name='carom_joint_get_state_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_joint_get_state_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='21a25ff3'/>
      <parameter type-id='a5af40be'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_wheel_def_init' mangled-name='carom_wheel_def_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_wheel_def_init'>
      <parameter type-id='f13992b5'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_vehicle_def_init' mangled-name='carom_vehicle_def_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_vehicle_def_init'>
      <parameter type-id='2386f084'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_vehicle_input_init' mangled-name='carom_vehicle_input_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_vehicle_input_init'>
      <parameter type-id='8ac3a20d'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_vehicle_create' mangled-name='carom_vehicle_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_vehicle_create'>
      <parameter type-id='31002538'/>
      <parameter type-id='6a09d1b1'/>
      <parameter type-id='2d9f57d4'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='cfb53890'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_vehicle_destroy' mangled-name='carom_vehicle_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_vehicle_destroy'>
      <parameter type-id='31002538'/>
      <parameter type-id='dbdee397'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_get_vehicles' mangled-name='carom_world_get_vehicles' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_get_vehicles'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='cfb53890'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_vehicle_set_input' mangled-name='carom_vehicle_set_input' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_vehicle_set_input'>
      <parameter type-id='31002538'/>
      <parameter type-id='dbdee397'/>
      <parameter type-id='d231445c'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_vehicle_set_wheel_torque' mangled-name='carom_vehicle_set_wheel_torque' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_vehicle_set_wheel_torque'>
      <parameter type-id='31002538'/>
      <parameter type-id='dbdee397'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='a6c45d85'/>
      <parameter type-id='a6c45d85'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_vehicle_reset' mangled-name='carom_vehicle_reset' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_vehicle_reset'>
      <parameter type-id='31002538'/>
      <parameter type-id='dbdee397'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_vehicle_set_def' mangled-name='carom_vehicle_set_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_vehicle_set_def'>
      <parameter type-id='31002538'/>
      <parameter type-id='dbdee397'/>
      <parameter type-id='6a09d1b1'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_vehicle_set_wheel_def' mangled-name='carom_vehicle_set_wheel_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_vehicle_set_wheel_def'>
      <parameter type-id='31002538'/>
      <parameter type-id='dbdee397'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='2d9f57d4'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_vehicle_get_def_sized' mangled-name='carom_vehicle_get_def_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_vehicle_get_def_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='dbdee397'/>
      <parameter type-id='2386f084'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_vehicle_get_input_sized' mangled-name='carom_vehicle_get_input_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_vehicle_get_input_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='dbdee397'/>
      <parameter type-id='8ac3a20d'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_vehicle_get_state_sized' mangled-name='carom_vehicle_get_state_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_vehicle_get_state_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='dbdee397'/>
      <parameter type-id='2f176d36'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_vehicle_get_wheel_def_sized' mangled-name='carom_vehicle_get_wheel_def_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_vehicle_get_wheel_def_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='dbdee397'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='f13992b5'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_vehicle_get_wheel_state_sized' mangled-name='carom_vehicle_get_wheel_state_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_vehicle_get_wheel_state_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='dbdee397'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='b53e4633'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_drawer_init' mangled-name='carom_drawer_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_drawer_init'>
      <parameter type-id='a98c66df'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_world_draw' mangled-name='carom_world_draw' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_draw'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='abdcf220'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_tessellation_init' mangled-name='carom_tessellation_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_tessellation_init'>
      <parameter type-id='b891338f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_shape_tessellate' mangled-name='carom_shape_tessellate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_shape_tessellate'>
      <parameter type-id='363a0e12'/>
      <parameter type-id='b891338f'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_query_filter_init' mangled-name='carom_query_filter_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_query_filter_init'>
      <parameter type-id='bbadeec1'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_probe_init' mangled-name='carom_probe_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_probe_init'>
      <parameter type-id='7d57f26e'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_world_cast_rays_sized' mangled-name='carom_world_cast_rays_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_cast_rays_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='071c25c5'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='06d115aa'/>
      <parameter type-id='7903a0d6'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_cast_rays_any_sized' mangled-name='carom_world_cast_rays_any_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_cast_rays_any_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='071c25c5'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='06d115aa'/>
      <parameter type-id='7903a0d6'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_cast_rays_all_sized' mangled-name='carom_world_cast_rays_all_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_cast_rays_all_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='071c25c5'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='06d115aa'/>
      <parameter type-id='7903a0d6'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_cast_shape_sized' mangled-name='carom_world_cast_shape_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_cast_shape_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='824bb057'/>
      <parameter type-id='ee1c834c'/>
      <parameter type-id='06d115aa'/>
      <parameter type-id='b827fbff'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_cast_shapes_sized' mangled-name='carom_world_cast_shapes_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_cast_shapes_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='824bb057'/>
      <parameter type-id='7c611e42'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='06d115aa'/>
      <parameter type-id='b827fbff'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_cast_shape_all_sized' mangled-name='carom_world_cast_shape_all_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_cast_shape_all_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='824bb057'/>
      <parameter type-id='ee1c834c'/>
      <parameter type-id='06d115aa'/>
      <parameter type-id='b827fbff'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_find_closest_sized' mangled-name='carom_world_find_closest_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_find_closest_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='824bb057'/>
      <parameter type-id='a6c45d85'/>
      <parameter type-id='06d115aa'/>
      <parameter type-id='b827fbff'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_find_within_sized' mangled-name='carom_world_find_within_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_find_within_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='824bb057'/>
      <parameter type-id='a6c45d85'/>
      <parameter type-id='06d115aa'/>
      <parameter type-id='b827fbff'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_collide_shape_sized' mangled-name='carom_world_collide_shape_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_collide_shape_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='824bb057'/>
      <parameter type-id='a6c45d85'/>
      <parameter type-id='06d115aa'/>
      <parameter type-id='b827fbff'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_overlap_shape_sized' mangled-name='carom_world_overlap_shape_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_overlap_shape_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='824bb057'/>
      <parameter type-id='06d115aa'/>
      <parameter type-id='b827fbff'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_overlap_box_sized' mangled-name='carom_world_overlap_box_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_overlap_box_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='9b498c23'/>
      <parameter type-id='9b498c23'/>
      <parameter type-id='06d115aa'/>
      <parameter type-id='b827fbff'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_overlap_point_sized' mangled-name='carom_world_overlap_point_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_overlap_point_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='9b498c23'/>
      <parameter type-id='06d115aa'/>
      <parameter type-id='b827fbff'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_shape_cast_ray_sized' mangled-name='carom_shape_cast_ray_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_shape_cast_ray_sized'>
      <parameter type-id='363a0e12'/>
      <parameter type-id='d6a99db8'/>
      <parameter type-id='071c25c5'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='06d115aa'/>
      <parameter type-id='b827fbff'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_shape_cast_shape_sized' mangled-name='carom_shape_cast_shape_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_shape_cast_shape_sized'>
      <parameter type-id='363a0e12'/>
      <parameter type-id='d6a99db8'/>
      <parameter type-id='824bb057'/>
      <parameter type-id='ee1c834c'/>
      <parameter type-id='06d115aa'/>
      <parameter type-id='b827fbff'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_shape_find_closest_sized' mangled-name='carom_shape_find_closest_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_shape_find_closest_sized'>
      <parameter type-id='363a0e12'/>
      <parameter type-id='d6a99db8'/>
      <parameter type-id='824bb057'/>
      <parameter type-id='a6c45d85'/>
      <parameter type-id='b827fbff'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_get_events' mangled-name='carom_world_get_events' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_get_events'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='4268e933'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_body_get_contacts_sized' mangled-name='carom_body_get_contacts_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_body_get_contacts_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='e8bcc461'/>
      <parameter type-id='2fa3ee71'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_collider_get_visitors' mangled-name='carom_collider_get_visitors' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_collider_get_visitors'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='f7812ded'/>
      <parameter type-id='bd6c6270'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_set_contact_editor' mangled-name='carom_world_set_contact_editor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_set_contact_editor'>
      <parameter type-id='31002538'/>
      <parameter type-id='296aa654'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_set_pair_filter' mangled-name='carom_world_set_pair_filter' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_set_pair_filter'>
      <parameter type-id='31002538'/>
      <parameter type-id='b50c11d5'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_collider_refilter' mangled-name='carom_collider_refilter' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_collider_refilter'>
      <parameter type-id='31002538'/>
      <parameter type-id='f7812ded'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_explosion_init' mangled-name='carom_explosion_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_explosion_init'>
      <parameter type-id='8ef932f1'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_world_explode' mangled-name='carom_world_explode' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_explode'>
      <parameter type-id='31002538'/>
      <parameter type-id='34a5ffc0'/>
      <parameter type-id='06d115aa'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_shape_create_sphere' mangled-name='carom_shape_create_sphere' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_shape_create_sphere'>
      <parameter type-id='0ff66a62'/>
      <parameter type-id='a6c45d85'/>
      <parameter type-id='3f67dcbb'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_shape_create_box' mangled-name='carom_shape_create_box' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_shape_create_box'>
      <parameter type-id='0ff66a62'/>
      <parameter type-id='ee1c834c'/>
      <parameter type-id='3f67dcbb'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_shape_create_capsule' mangled-name='carom_shape_create_capsule' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_shape_create_capsule'>
      <parameter type-id='0ff66a62'/>
      <parameter type-id='a6c45d85'/>
      <parameter type-id='a6c45d85'/>
      <parameter type-id='3f67dcbb'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_shape_create_cylinder' mangled-name='carom_shape_create_cylinder' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_shape_create_cylinder'>
      <parameter type-id='0ff66a62'/>
      <parameter type-id='a6c45d85'/>
      <parameter type-id='a6c45d85'/>
      <parameter type-id='3f67dcbb'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_shape_create_tapered_cylinder' mangled-name='carom_shape_create_tapered_cylinder' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_shape_create_tapered_cylinder'>
      <parameter type-id='0ff66a62'/>
      <parameter type-id='a6c45d85'/>
      <parameter type-id='a6c45d85'/>
      <parameter type-id='a6c45d85'/>
      <parameter type-id='3f67dcbb'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_shape_create_tapered_capsule' mangled-name='carom_shape_create_tapered_capsule' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_shape_create_tapered_capsule'>
      <parameter type-id='0ff66a62'/>
      <parameter type-id='a6c45d85'/>
      <parameter type-id='a6c45d85'/>
      <parameter type-id='a6c45d85'/>
      <parameter type-id='3f67dcbb'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_shape_create_hull' mangled-name='carom_shape_create_hull' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_shape_create_hull'>
      <parameter type-id='0ff66a62'/>
      <parameter type-id='7c611e42'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='3f67dcbb'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_shape_create_plane' mangled-name='carom_shape_create_plane' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_shape_create_plane'>
      <parameter type-id='0ff66a62'/>
      <parameter type-id='3f67dcbb'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_shape_create_scaled' mangled-name='carom_shape_create_scaled' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_shape_create_scaled'>
      <parameter type-id='0ff66a62'/>
      <parameter type-id='363a0e12'/>
      <parameter type-id='ee1c834c'/>
      <parameter type-id='3f67dcbb'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_shape_get_info_sized' mangled-name='carom_shape_get_info_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_shape_get_info_sized'>
      <parameter type-id='363a0e12'/>
      <parameter type-id='864df91e'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_shape_get_hash' mangled-name='carom_shape_get_hash' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_shape_get_hash'>
      <parameter type-id='363a0e12'/>
      <parameter type-id='5d6479ae'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_shape_save' mangled-name='carom_shape_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_shape_save'>
      <parameter type-id='363a0e12'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_shape_load' mangled-name='carom_shape_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_shape_load'>
      <parameter type-id='0ff66a62'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='3f67dcbb'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_shape_retain' mangled-name='carom_shape_retain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_shape_retain'>
      <parameter type-id='33785113'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_shape_release' mangled-name='carom_shape_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_shape_release'>
      <parameter type-id='33785113'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_material_init' mangled-name='carom_material_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_material_init'>
      <parameter type-id='055445fb'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_mesh_def_init' mangled-name='carom_mesh_def_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_mesh_def_init'>
      <parameter type-id='ef65780f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_shape_create_mesh' mangled-name='carom_shape_create_mesh' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_shape_create_mesh'>
      <parameter type-id='0ff66a62'/>
      <parameter type-id='9fae4d50'/>
      <parameter type-id='3f67dcbb'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_height_field_def_init' mangled-name='carom_height_field_def_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_height_field_def_init'>
      <parameter type-id='1b9d481c'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_shape_create_height_field' mangled-name='carom_shape_create_height_field' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_shape_create_height_field'>
      <parameter type-id='0ff66a62'/>
      <parameter type-id='522099b3'/>
      <parameter type-id='3f67dcbb'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_collider_set_heights' mangled-name='carom_collider_set_heights' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_collider_set_heights'>
      <parameter type-id='31002538'/>
      <parameter type-id='f7812ded'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='bc47ccdc'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_shape_get_mesh_info_sized' mangled-name='carom_shape_get_mesh_info_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_shape_get_mesh_info_sized'>
      <parameter type-id='363a0e12'/>
      <parameter type-id='cace6b6a'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_shape_get_triangles_sized' mangled-name='carom_shape_get_triangles_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_shape_get_triangles_sized'>
      <parameter type-id='363a0e12'/>
      <parameter type-id='d1cd848c'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_mover_def_init' mangled-name='carom_mover_def_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_mover_def_init'>
      <parameter type-id='82e6a54b'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_mover_init' mangled-name='carom_mover_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_mover_init'>
      <parameter type-id='9596f613'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_mover_move' mangled-name='carom_mover_move' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_mover_move'>
      <parameter type-id='31002538'/>
      <parameter type-id='a68a1e22'/>
      <parameter type-id='9596f613'/>
      <parameter type-id='a6c45d85'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_mover_move_many_strided' mangled-name='carom_mover_move_many_strided' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_mover_move_many_strided'>
      <parameter type-id='31002538'/>
      <parameter type-id='a68a1e22'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='9596f613'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='a6c45d85'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_bone_def_init' mangled-name='carom_bone_def_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_bone_def_init'>
      <parameter type-id='07db0c72'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_ragdoll_def_init' mangled-name='carom_ragdoll_def_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_ragdoll_def_init'>
      <parameter type-id='dfe53101'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_ragdoll_create_sized' mangled-name='carom_ragdoll_create_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_ragdoll_create_sized'>
      <parameter type-id='31002538'/>
      <parameter type-id='63aa3b18'/>
      <parameter type-id='ca9c1271'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_ragdoll_destroy' mangled-name='carom_ragdoll_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_ragdoll_destroy'>
      <parameter type-id='31002538'/>
      <parameter type-id='7398923c'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_ragdoll_set_pose' mangled-name='carom_ragdoll_set_pose' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_ragdoll_set_pose'>
      <parameter type-id='31002538'/>
      <parameter type-id='7398923c'/>
      <parameter type-id='bac7d232'/>
      <parameter type-id='f6b28d54'/>
      <parameter type-id='21a4fc68'/>
      <parameter type-id='3bbc86a1'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_ragdoll_get_pose' mangled-name='carom_ragdoll_get_pose' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_ragdoll_get_pose'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='7398923c'/>
      <parameter type-id='bac7d232'/>
      <parameter type-id='f6b28d54'/>
      <parameter type-id='27547b43'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_ragdoll_drive_kinematically' mangled-name='carom_ragdoll_drive_kinematically' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_ragdoll_drive_kinematically'>
      <parameter type-id='31002538'/>
      <parameter type-id='7398923c'/>
      <parameter type-id='bac7d232'/>
      <parameter type-id='f6b28d54'/>
      <parameter type-id='21a4fc68'/>
      <parameter type-id='a6c45d85'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_ragdoll_motors_init' mangled-name='carom_ragdoll_motors_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_ragdoll_motors_init'>
      <parameter type-id='e6af2ade'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_ragdoll_drive_motors' mangled-name='carom_ragdoll_drive_motors' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_ragdoll_drive_motors'>
      <parameter type-id='31002538'/>
      <parameter type-id='7398923c'/>
      <parameter type-id='f6b28d54'/>
      <parameter type-id='21a4fc68'/>
      <parameter type-id='ca5cb231'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_ragdoll_release_motors' mangled-name='carom_ragdoll_release_motors' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_ragdoll_release_motors'>
      <parameter type-id='31002538'/>
      <parameter type-id='7398923c'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_contacts_def_init' mangled-name='carom_contacts_def_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_contacts_def_init'>
      <parameter type-id='bc88642f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_resolve_contacts' mangled-name='carom_resolve_contacts' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_resolve_contacts'>
      <parameter type-id='8655e224'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_disc_pairs_def_init' mangled-name='carom_disc_pairs_def_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_disc_pairs_def_init'>
      <parameter type-id='63d7f3d1'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_resolve_disc_pairs' mangled-name='carom_resolve_disc_pairs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_resolve_disc_pairs'>
      <parameter type-id='28a17b9e'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_disc_walls_def_init' mangled-name='carom_disc_walls_def_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_disc_walls_def_init'>
      <parameter type-id='316cddb9'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_resolve_disc_walls' mangled-name='carom_resolve_disc_walls' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_resolve_disc_walls'>
      <parameter type-id='abbf965a'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_list_def_init' mangled-name='carom_list_def_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_list_def_init'>
      <parameter type-id='0e2efddc'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_list_scratch_bytes' mangled-name='carom_list_scratch_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_list_scratch_bytes'>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='carom_resolve_list_sized' mangled-name='carom_resolve_list_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_resolve_list_sized'>
      <parameter type-id='670e6a0b'/>
      <parameter type-id='b2b4ea24'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_save_frame' mangled-name='carom_world_save_frame' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_save_frame'>
      <parameter type-id='31002538'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='78c01427'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_restore_frame' mangled-name='carom_world_restore_frame' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_restore_frame'>
      <parameter type-id='31002538'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_forget_frames' mangled-name='carom_world_forget_frames' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_forget_frames'>
      <parameter type-id='31002538'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_save' mangled-name='carom_world_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_save'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_restore' mangled-name='carom_world_restore' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_restore'>
      <parameter type-id='31002538'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='7c637907'/>
      <parameter type-id='1136a7a6'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_snapshot_get_shapes' mangled-name='carom_snapshot_get_shapes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_snapshot_get_shapes'>
      <parameter type-id='0ff66a62'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='5d6479ae'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_snapshot_is_exact' mangled-name='carom_snapshot_is_exact' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_snapshot_is_exact'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='d8e6b335'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_snapshot_drop_caches' mangled-name='carom_snapshot_drop_caches' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_snapshot_drop_caches'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='78c01427'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_version' mangled-name='carom_version' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_version'>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='carom_version_number' mangled-name='carom_version_number' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_version_number'>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='carom_world_def_init' mangled-name='carom_world_def_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_def_init'>
      <parameter type-id='42b9c7d4'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_world_create' mangled-name='carom_world_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_create'>
      <parameter type-id='89f14539'/>
      <parameter type-id='353a5b56'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_destroy' mangled-name='carom_world_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_destroy'>
      <parameter type-id='31002538'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_world_step' mangled-name='carom_world_step' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_step'>
      <parameter type-id='31002538'/>
      <parameter type-id='a6c45d85'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_set_gravity' mangled-name='carom_world_set_gravity' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_set_gravity'>
      <parameter type-id='31002538'/>
      <parameter type-id='ee1c834c'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_get_gravity' mangled-name='carom_world_get_gravity' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_get_gravity'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='891ad355'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_set_bounce_threshold' mangled-name='carom_world_set_bounce_threshold' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_set_bounce_threshold'>
      <parameter type-id='31002538'/>
      <parameter type-id='a6c45d85'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_get_bounce_threshold' mangled-name='carom_world_get_bounce_threshold' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_get_bounce_threshold'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='361f7a7d'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_set_sleep_allowed' mangled-name='carom_world_set_sleep_allowed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_set_sleep_allowed'>
      <parameter type-id='31002538'/>
      <parameter type-id='c894953d'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_is_sleep_allowed' mangled-name='carom_world_is_sleep_allowed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_is_sleep_allowed'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='d8e6b335'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_set_backend' mangled-name='carom_world_set_backend' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_set_backend'>
      <parameter type-id='31002538'/>
      <parameter type-id='c23ca0b1'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_get_backend' mangled-name='carom_world_get_backend' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_get_backend'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='b2ee2be8'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_set_thread_count' mangled-name='carom_world_set_thread_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_set_thread_count'>
      <parameter type-id='31002538'/>
      <parameter type-id='8f92235e'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_get_thread_count' mangled-name='carom_world_get_thread_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_get_thread_count'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='90421557'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_get_bodies' mangled-name='carom_world_get_bodies' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_get_bodies'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='f029c3c0'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_get_joints' mangled-name='carom_world_get_joints' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_get_joints'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='78ef63b8'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_get_hash' mangled-name='carom_world_get_hash' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_get_hash'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='5d6479ae'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_get_stats_sized' mangled-name='carom_world_get_stats_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_get_stats_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='aecc9540'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_world_get_energy_sized' mangled-name='carom_world_get_energy_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_world_get_energy_sized'>
      <parameter type-id='441c7a19'/>
      <parameter type-id='30ef6f04'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_gltf_def_init' mangled-name='carom_gltf_def_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_gltf_def_init'>
      <parameter type-id='4e68ea47'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_gltf_load_file' mangled-name='carom_gltf_load_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_gltf_load_file'>
      <parameter type-id='31002538'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7edb8308'/>
      <parameter type-id='ee95643f'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_gltf_load_memory' mangled-name='carom_gltf_load_memory' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_gltf_load_memory'>
      <parameter type-id='31002538'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='7edb8308'/>
      <parameter type-id='ee95643f'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_gltf_unload' mangled-name='carom_gltf_unload' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_gltf_unload'>
      <parameter type-id='31002538'/>
      <parameter type-id='73cd2f0c'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_gltf_destroy' mangled-name='carom_gltf_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_gltf_destroy'>
      <parameter type-id='44786e0f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='carom_gltf_last_error' mangled-name='carom_gltf_last_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_gltf_last_error'>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='carom_gltf_warning' mangled-name='carom_gltf_warning' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_gltf_warning'>
      <parameter type-id='73cd2f0c'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='carom_gltf_node_count' mangled-name='carom_gltf_node_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_gltf_node_count'>
      <parameter type-id='73cd2f0c'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='carom_gltf_get_node_sized' mangled-name='carom_gltf_get_node_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_gltf_get_node_sized'>
      <parameter type-id='73cd2f0c'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='e9d7ee72'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_gltf_find_node_sized' mangled-name='carom_gltf_find_node_sized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_gltf_find_node_sized'>
      <parameter type-id='73cd2f0c'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='e9d7ee72'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <function-decl name='carom_gltf_animate' mangled-name='carom_gltf_animate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='carom_gltf_animate'>
      <parameter type-id='31002538'/>
      <parameter type-id='44786e0f'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a6c45d85'/>
      <return type-id='7b33f565'/>
    </function-decl>
    <var-decl name='type_of_carom_vec3' type-id='891ad355' mangled-name='type_of_carom_vec3' visibility='default' elf-symbol-id='type_of_carom_vec3'/>
    <var-decl name='type_of_carom_quat' type-id='b58d7b45' mangled-name='type_of_carom_quat' visibility='default' elf-symbol-id='type_of_carom_quat'/>
    <var-decl name='type_of_carom_pos' type-id='6108041a' mangled-name='type_of_carom_pos' visibility='default' elf-symbol-id='type_of_carom_pos'/>
    <var-decl name='type_of_carom_body_id' type-id='f029c3c0' mangled-name='type_of_carom_body_id' visibility='default' elf-symbol-id='type_of_carom_body_id'/>
    <var-decl name='type_of_carom_collider_id' type-id='300cfacc' mangled-name='type_of_carom_collider_id' visibility='default' elf-symbol-id='type_of_carom_collider_id'/>
    <var-decl name='type_of_carom_joint_id' type-id='78ef63b8' mangled-name='type_of_carom_joint_id' visibility='default' elf-symbol-id='type_of_carom_joint_id'/>
    <var-decl name='type_of_carom_status' type-id='56b7974e' mangled-name='type_of_carom_status' visibility='default' elf-symbol-id='type_of_carom_status'/>
    <var-decl name='type_of_carom_allocator' type-id='31d08b37' mangled-name='type_of_carom_allocator' visibility='default' elf-symbol-id='type_of_carom_allocator'/>
    <var-decl name='type_of_carom_backend' type-id='b2ee2be8' mangled-name='type_of_carom_backend' visibility='default' elf-symbol-id='type_of_carom_backend'/>
    <var-decl name='type_of_carom_motion' type-id='cb9bcae2' mangled-name='type_of_carom_motion' visibility='default' elf-symbol-id='type_of_carom_motion'/>
    <var-decl name='type_of_carom_body_def' type-id='7e95ca54' mangled-name='type_of_carom_body_def' visibility='default' elf-symbol-id='type_of_carom_body_def'/>
    <var-decl name='type_of_carom_body_state' type-id='9a536a26' mangled-name='type_of_carom_body_state' visibility='default' elf-symbol-id='type_of_carom_body_state'/>
    <var-decl name='type_of_carom_mass_def' type-id='8acee640' mangled-name='type_of_carom_mass_def' visibility='default' elf-symbol-id='type_of_carom_mass_def'/>
    <var-decl name='type_of_carom_mix' type-id='0469d656' mangled-name='type_of_carom_mix' visibility='default' elf-symbol-id='type_of_carom_mix'/>
    <var-decl name='type_of_carom_collider_def' type-id='c1764948' mangled-name='type_of_carom_collider_def' visibility='default' elf-symbol-id='type_of_carom_collider_def'/>
    <var-decl name='type_of_carom_column' type-id='9ac0dd4a' mangled-name='type_of_carom_column' visibility='default' elf-symbol-id='type_of_carom_column'/>
    <var-decl name='type_of_carom_pose_columns' type-id='002b76df' mangled-name='type_of_carom_pose_columns' visibility='default' elf-symbol-id='type_of_carom_pose_columns'/>
    <var-decl name='type_of_carom_pose' type-id='521caeeb' mangled-name='type_of_carom_pose' visibility='default' elf-symbol-id='type_of_carom_pose'/>
    <var-decl name='type_of_carom_contact_point' type-id='95f477a3' mangled-name='type_of_carom_contact_point' visibility='default' elf-symbol-id='type_of_carom_contact_point'/>
    <var-decl name='type_of_carom_manifold' type-id='c797ad54' mangled-name='type_of_carom_manifold' visibility='default' elf-symbol-id='type_of_carom_manifold'/>
    <var-decl name='type_of_carom_fluid_id' type-id='57751654' mangled-name='type_of_carom_fluid_id' visibility='default' elf-symbol-id='type_of_carom_fluid_id'/>
    <var-decl name='type_of_carom_fluid_def' type-id='2b48fef0' mangled-name='type_of_carom_fluid_def' visibility='default' elf-symbol-id='type_of_carom_fluid_def'/>
    <var-decl name='type_of_carom_joint_frame' type-id='aee3789a' mangled-name='type_of_carom_joint_frame' visibility='default' elf-symbol-id='type_of_carom_joint_frame'/>
    <var-decl name='type_of_carom_joint_axis' type-id='c39df0b0' mangled-name='type_of_carom_joint_axis' visibility='default' elf-symbol-id='type_of_carom_joint_axis'/>
    <var-decl name='type_of_carom_joint_kind' type-id='8567a8bd' mangled-name='type_of_carom_joint_kind' visibility='default' elf-symbol-id='type_of_carom_joint_kind'/>
    <var-decl name='type_of_carom_spring' type-id='88dc53e3' mangled-name='type_of_carom_spring' visibility='default' elf-symbol-id='type_of_carom_spring'/>
    <var-decl name='type_of_carom_limit' type-id='b59bb3b5' mangled-name='type_of_carom_limit' visibility='default' elf-symbol-id='type_of_carom_limit'/>
    <var-decl name='type_of_carom_motor' type-id='b3d2370f' mangled-name='type_of_carom_motor' visibility='default' elf-symbol-id='type_of_carom_motor'/>
    <var-decl name='type_of_carom_pose_motor' type-id='8c17313d' mangled-name='type_of_carom_pose_motor' visibility='default' elf-symbol-id='type_of_carom_pose_motor'/>
    <var-decl name='type_of_carom_ball_joint_def' type-id='b4f6bb0e' mangled-name='type_of_carom_ball_joint_def' visibility='default' elf-symbol-id='type_of_carom_ball_joint_def'/>
    <var-decl name='type_of_carom_hinge_joint_def' type-id='3f9998d0' mangled-name='type_of_carom_hinge_joint_def' visibility='default' elf-symbol-id='type_of_carom_hinge_joint_def'/>
    <var-decl name='type_of_carom_slider_joint_def' type-id='ff14713a' mangled-name='type_of_carom_slider_joint_def' visibility='default' elf-symbol-id='type_of_carom_slider_joint_def'/>
    <var-decl name='type_of_carom_weld_joint_def' type-id='b78e4d49' mangled-name='type_of_carom_weld_joint_def' visibility='default' elf-symbol-id='type_of_carom_weld_joint_def'/>
    <var-decl name='type_of_carom_distance_joint_def' type-id='7aa03f9c' mangled-name='type_of_carom_distance_joint_def' visibility='default' elf-symbol-id='type_of_carom_distance_joint_def'/>
    <var-decl name='type_of_carom_general_joint_def' type-id='b59335e5' mangled-name='type_of_carom_general_joint_def' visibility='default' elf-symbol-id='type_of_carom_general_joint_def'/>
    <var-decl name='type_of_carom_gear_joint_def' type-id='c0cebd58' mangled-name='type_of_carom_gear_joint_def' visibility='default' elf-symbol-id='type_of_carom_gear_joint_def'/>
    <var-decl name='type_of_carom_rack_joint_def' type-id='54140264' mangled-name='type_of_carom_rack_joint_def' visibility='default' elf-symbol-id='type_of_carom_rack_joint_def'/>
    <var-decl name='type_of_carom_pulley_joint_def' type-id='79c5468a' mangled-name='type_of_carom_pulley_joint_def' visibility='default' elf-symbol-id='type_of_carom_pulley_joint_def'/>
    <var-decl name='type_of_carom_joint_state' type-id='a5af40be' mangled-name='type_of_carom_joint_state' visibility='default' elf-symbol-id='type_of_carom_joint_state'/>
    <var-decl name='type_of_carom_vehicle_id' type-id='cfb53890' mangled-name='type_of_carom_vehicle_id' visibility='default' elf-symbol-id='type_of_carom_vehicle_id'/>
    <var-decl name='type_of_carom_slip_curve' type-id='eb5b2e0a' mangled-name='type_of_carom_slip_curve' visibility='default' elf-symbol-id='type_of_carom_slip_curve'/>
    <var-decl name='type_of_carom_wheel_def' type-id='f13992b5' mangled-name='type_of_carom_wheel_def' visibility='default' elf-symbol-id='type_of_carom_wheel_def'/>
    <var-decl name='type_of_carom_vehicle_kind' type-id='5fd764d5' mangled-name='type_of_carom_vehicle_kind' visibility='default' elf-symbol-id='type_of_carom_vehicle_kind'/>
    <var-decl name='type_of_carom_engine_def' type-id='8a0ec2ce' mangled-name='type_of_carom_engine_def' visibility='default' elf-symbol-id='type_of_carom_engine_def'/>
    <var-decl name='type_of_carom_gearbox_def' type-id='807ac0c0' mangled-name='type_of_carom_gearbox_def' visibility='default' elf-symbol-id='type_of_carom_gearbox_def'/>
    <var-decl name='type_of_carom_vehicle_def' type-id='2386f084' mangled-name='type_of_carom_vehicle_def' visibility='default' elf-symbol-id='type_of_carom_vehicle_def'/>
    <var-decl name='type_of_carom_vehicle_input' type-id='8ac3a20d' mangled-name='type_of_carom_vehicle_input' visibility='default' elf-symbol-id='type_of_carom_vehicle_input'/>
    <var-decl name='type_of_carom_vehicle_state' type-id='2f176d36' mangled-name='type_of_carom_vehicle_state' visibility='default' elf-symbol-id='type_of_carom_vehicle_state'/>
    <var-decl name='type_of_carom_wheel_state' type-id='b53e4633' mangled-name='type_of_carom_wheel_state' visibility='default' elf-symbol-id='type_of_carom_wheel_state'/>
    <var-decl name='type_of_carom_draw_shape' type-id='b1a9aaa4' mangled-name='type_of_carom_draw_shape' visibility='default' elf-symbol-id='type_of_carom_draw_shape'/>
    <var-decl name='type_of_carom_draw_bounds' type-id='2c1cb746' mangled-name='type_of_carom_draw_bounds' visibility='default' elf-symbol-id='type_of_carom_draw_bounds'/>
    <var-decl name='type_of_carom_draw_contact' type-id='e572b6eb' mangled-name='type_of_carom_draw_contact' visibility='default' elf-symbol-id='type_of_carom_draw_contact'/>
    <var-decl name='type_of_carom_draw_frame' type-id='7ccbbc24' mangled-name='type_of_carom_draw_frame' visibility='default' elf-symbol-id='type_of_carom_draw_frame'/>
    <var-decl name='type_of_carom_draw_joint' type-id='4a99ea27' mangled-name='type_of_carom_draw_joint' visibility='default' elf-symbol-id='type_of_carom_draw_joint'/>
    <var-decl name='type_of_carom_drawer' type-id='a98c66df' mangled-name='type_of_carom_drawer' visibility='default' elf-symbol-id='type_of_carom_drawer'/>
    <var-decl name='type_of_carom_tessellation' type-id='b891338f' mangled-name='type_of_carom_tessellation' visibility='default' elf-symbol-id='type_of_carom_tessellation'/>
    <var-decl name='type_of_carom_query_filter' type-id='bbadeec1' mangled-name='type_of_carom_query_filter' visibility='default' elf-symbol-id='type_of_carom_query_filter'/>
    <var-decl name='type_of_carom_ray' type-id='8c5441f8' mangled-name='type_of_carom_ray' visibility='default' elf-symbol-id='type_of_carom_ray'/>
    <var-decl name='type_of_carom_ray_hit' type-id='7903a0d6' mangled-name='type_of_carom_ray_hit' visibility='default' elf-symbol-id='type_of_carom_ray_hit'/>
    <var-decl name='type_of_carom_probe' type-id='7d57f26e' mangled-name='type_of_carom_probe' visibility='default' elf-symbol-id='type_of_carom_probe'/>
    <var-decl name='type_of_carom_party' type-id='bd6c6270' mangled-name='type_of_carom_party' visibility='default' elf-symbol-id='type_of_carom_party'/>
    <var-decl name='type_of_carom_event_kind' type-id='73883a2d' mangled-name='type_of_carom_event_kind' visibility='default' elf-symbol-id='type_of_carom_event_kind'/>
    <var-decl name='type_of_carom_event' type-id='848a6410' mangled-name='type_of_carom_event' visibility='default' elf-symbol-id='type_of_carom_event'/>
    <var-decl name='type_of_carom_events' type-id='4268e933' mangled-name='type_of_carom_events' visibility='default' elf-symbol-id='type_of_carom_events'/>
    <var-decl name='type_of_carom_body_contact' type-id='2fa3ee71' mangled-name='type_of_carom_body_contact' visibility='default' elf-symbol-id='type_of_carom_body_contact'/>
    <var-decl name='type_of_carom_contact_edit' type-id='d227c51f' mangled-name='type_of_carom_contact_edit' visibility='default' elf-symbol-id='type_of_carom_contact_edit'/>
    <var-decl name='type_of_carom_explosion' type-id='8ef932f1' mangled-name='type_of_carom_explosion' visibility='default' elf-symbol-id='type_of_carom_explosion'/>
    <var-decl name='type_of_carom_shape_kind' type-id='2c36a97c' mangled-name='type_of_carom_shape_kind' visibility='default' elf-symbol-id='type_of_carom_shape_kind'/>
    <var-decl name='type_of_carom_shape_info' type-id='864df91e' mangled-name='type_of_carom_shape_info' visibility='default' elf-symbol-id='type_of_carom_shape_info'/>
    <var-decl name='type_of_carom_material' type-id='055445fb' mangled-name='type_of_carom_material' visibility='default' elf-symbol-id='type_of_carom_material'/>
    <var-decl name='type_of_carom_mesh_def' type-id='ef65780f' mangled-name='type_of_carom_mesh_def' visibility='default' elf-symbol-id='type_of_carom_mesh_def'/>
    <var-decl name='type_of_carom_height_field_def' type-id='1b9d481c' mangled-name='type_of_carom_height_field_def' visibility='default' elf-symbol-id='type_of_carom_height_field_def'/>
    <var-decl name='type_of_carom_mesh_info' type-id='cace6b6a' mangled-name='type_of_carom_mesh_info' visibility='default' elf-symbol-id='type_of_carom_mesh_info'/>
    <var-decl name='type_of_carom_triangle' type-id='d1cd848c' mangled-name='type_of_carom_triangle' visibility='default' elf-symbol-id='type_of_carom_triangle'/>
    <var-decl name='type_of_carom_mover_def' type-id='82e6a54b' mangled-name='type_of_carom_mover_def' visibility='default' elf-symbol-id='type_of_carom_mover_def'/>
    <var-decl name='type_of_carom_footing' type-id='a7888398' mangled-name='type_of_carom_footing' visibility='default' elf-symbol-id='type_of_carom_footing'/>
    <var-decl name='type_of_carom_mover_touch' type-id='2e4bfaab' mangled-name='type_of_carom_mover_touch' visibility='default' elf-symbol-id='type_of_carom_mover_touch'/>
    <var-decl name='type_of_carom_mover' type-id='9596f613' mangled-name='type_of_carom_mover' visibility='default' elf-symbol-id='type_of_carom_mover'/>
    <var-decl name='type_of_carom_bone_transform' type-id='27547b43' mangled-name='type_of_carom_bone_transform' visibility='default' elf-symbol-id='type_of_carom_bone_transform'/>
    <var-decl name='type_of_carom_bone_space' type-id='a8a0d39d' mangled-name='type_of_carom_bone_space' visibility='default' elf-symbol-id='type_of_carom_bone_space'/>
    <var-decl name='type_of_carom_bone_def' type-id='07db0c72' mangled-name='type_of_carom_bone_def' visibility='default' elf-symbol-id='type_of_carom_bone_def'/>
    <var-decl name='type_of_carom_ragdoll_def' type-id='dfe53101' mangled-name='type_of_carom_ragdoll_def' visibility='default' elf-symbol-id='type_of_carom_ragdoll_def'/>
    <var-decl name='type_of_carom_ragdoll' type-id='ca9c1271' mangled-name='type_of_carom_ragdoll' visibility='default' elf-symbol-id='type_of_carom_ragdoll'/>
    <var-decl name='type_of_carom_bone_velocity' type-id='3ac324e8' mangled-name='type_of_carom_bone_velocity' visibility='default' elf-symbol-id='type_of_carom_bone_velocity'/>
    <var-decl name='type_of_carom_ragdoll_motors' type-id='e6af2ade' mangled-name='type_of_carom_ragdoll_motors' visibility='default' elf-symbol-id='type_of_carom_ragdoll_motors'/>
    <var-decl name='type_of_carom_columns2' type-id='eb21c57d' mangled-name='type_of_carom_columns2' visibility='default' elf-symbol-id='type_of_carom_columns2'/>
    <var-decl name='type_of_carom_const_columns2' type-id='dc0c51fd' mangled-name='type_of_carom_const_columns2' visibility='default' elf-symbol-id='type_of_carom_const_columns2'/>
    <var-decl name='type_of_carom_columns3' type-id='811ee008' mangled-name='type_of_carom_columns3' visibility='default' elf-symbol-id='type_of_carom_columns3'/>
    <var-decl name='type_of_carom_const_columns3' type-id='72096c88' mangled-name='type_of_carom_const_columns3' visibility='default' elf-symbol-id='type_of_carom_const_columns3'/>
    <var-decl name='type_of_carom_symmetric_columns' type-id='685205c1' mangled-name='type_of_carom_symmetric_columns' visibility='default' elf-symbol-id='type_of_carom_symmetric_columns'/>
    <var-decl name='type_of_carom_body_columns' type-id='4fd5cf08' mangled-name='type_of_carom_body_columns' visibility='default' elf-symbol-id='type_of_carom_body_columns'/>
    <var-decl name='type_of_carom_contacts_def' type-id='bc88642f' mangled-name='type_of_carom_contacts_def' visibility='default' elf-symbol-id='type_of_carom_contacts_def'/>
    <var-decl name='type_of_carom_disc_columns' type-id='85e09e5f' mangled-name='type_of_carom_disc_columns' visibility='default' elf-symbol-id='type_of_carom_disc_columns'/>
    <var-decl name='type_of_carom_disc_pairs_def' type-id='63d7f3d1' mangled-name='type_of_carom_disc_pairs_def' visibility='default' elf-symbol-id='type_of_carom_disc_pairs_def'/>
    <var-decl name='type_of_carom_disc_walls_def' type-id='316cddb9' mangled-name='type_of_carom_disc_walls_def' visibility='default' elf-symbol-id='type_of_carom_disc_walls_def'/>
    <var-decl name='type_of_carom_symmetric' type-id='9925a361' mangled-name='type_of_carom_symmetric' visibility='default' elf-symbol-id='type_of_carom_symmetric'/>
    <var-decl name='type_of_carom_list_body' type-id='889d16c7' mangled-name='type_of_carom_list_body' visibility='default' elf-symbol-id='type_of_carom_list_body'/>
    <var-decl name='type_of_carom_list_contact' type-id='de4ceb79' mangled-name='type_of_carom_list_contact' visibility='default' elf-symbol-id='type_of_carom_list_contact'/>
    <var-decl name='type_of_carom_list_def' type-id='0e2efddc' mangled-name='type_of_carom_list_def' visibility='default' elf-symbol-id='type_of_carom_list_def'/>
    <var-decl name='type_of_carom_list_pass' type-id='4723f958' mangled-name='type_of_carom_list_pass' visibility='default' elf-symbol-id='type_of_carom_list_pass'/>
    <var-decl name='type_of_carom_list_result' type-id='b2b4ea24' mangled-name='type_of_carom_list_result' visibility='default' elf-symbol-id='type_of_carom_list_result'/>
    <var-decl name='type_of_carom_trust' type-id='eb3458e2' mangled-name='type_of_carom_trust' visibility='default' elf-symbol-id='type_of_carom_trust'/>
    <var-decl name='type_of_carom_world_def' type-id='42b9c7d4' mangled-name='type_of_carom_world_def' visibility='default' elf-symbol-id='type_of_carom_world_def'/>
    <var-decl name='type_of_carom_world_stats' type-id='aecc9540' mangled-name='type_of_carom_world_stats' visibility='default' elf-symbol-id='type_of_carom_world_stats'/>
    <var-decl name='type_of_carom_energy' type-id='30ef6f04' mangled-name='type_of_carom_energy' visibility='default' elf-symbol-id='type_of_carom_energy'/>
    <var-decl name='type_of_carom_gltf_def' type-id='4e68ea47' mangled-name='type_of_carom_gltf_def' visibility='default' elf-symbol-id='type_of_carom_gltf_def'/>
    <var-decl name='type_of_carom_gltf_node' type-id='e9d7ee72' mangled-name='type_of_carom_gltf_node' visibility='default' elf-symbol-id='type_of_carom_gltf_node'/>
    <var-decl name='constants' type-id='71b97ec5' mangled-name='constants' visibility='default' elf-symbol-id='constants'/>
    <function-type size-in-bits='64' id='f086f5f0'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='f7812ded'/>
      <parameter type-id='e8bcc461'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='a1234026'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='4648ba9d'/>
      <parameter type-id='4648ba9d'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='c5c76c9c'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='6ddb9d7e'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='d227c51f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='31770ed6'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='e663ee71'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='6e5c56d1'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='5c6e8ccf'/>
      <parameter type-id='1b11cda9'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='cc99614b'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='dbdee397'/>
      <parameter type-id='2d9f57d4'/>
      <parameter type-id='0dad73a6'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='3e222d72'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='e5b03363'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='48b7d55f'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='2ed83498'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='60a1059b'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='651c9a44'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='fadf89de'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='56deebd7'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='9de18911'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='7b33f565'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='65c9a2a8'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='372c10fc'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='eaa32e2f'/>
    </function-type>
  </abi-instr>
</abi-corpus>
