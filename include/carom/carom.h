/* Carom, a rigid-body physics engine. This header includes all the others, except for gltf.h, which has a library of
 * its own. base.h gives the rules that every call follows. */
#ifndef CAROM_CAROM_H
#define CAROM_CAROM_H

#include <carom/backend.h>
#include <carom/base.h>
#include <carom/body.h>
#include <carom/bulk.h>
#include <carom/chunk.h>
#include <carom/collide.h>
#include <carom/collider.h>
#include <carom/draw.h>
#include <carom/events.h>
#include <carom/explosion.h>
#include <carom/fluid.h>
#include <carom/joint.h>
#include <carom/mesh.h>
#include <carom/mover.h>
#include <carom/pose.h>
#include <carom/query.h>
#include <carom/ragdoll.h>
#include <carom/resolve.h>
#include <carom/shape.h>
#include <carom/snapshot.h>
#include <carom/vehicle.h>
#include <carom/version.h>
#include <carom/world.h>

#endif
