"""Runs an exported model in MuJoCo, and prints CSV.

run_mujoco.py MODEL RESULTS   each joint's x and z at the times in Chalkwork's CSV, whose motor a rocking servo follows
run_mujoco.py MODEL           the tension in each bar of a truss, once it has settled
"""

import csv
import sys

import mujoco
import numpy as np

SETTLING_SECONDS = 3

model = mujoco.MjModel.from_xml_path(sys.argv[1])
data = mujoco.MjData(model)
if model.nkey:
    mujoco.mj_resetDataKeyframe(model, data, model.key("start").id)

if len(sys.argv) > 2:
    with open(sys.argv[2], encoding="utf-8-sig", newline="") as file:
        times, inputs = np.array([row[:2] for row in list(csv.reader(file))[1:]], float).T
    steps = np.arange(round(times[-1] / model.opt.timestep) + 2) * model.opt.timestep
    is_rocking = model.nu and model.actuator_ctrllimited[0]
    places = []
    for control in np.interp(steps, times, inputs - inputs[0]):
        if is_rocking:
            data.ctrl[0] = control
        # A step leaves the sensors as they were at its start.
        mujoco.mj_step(model, data)
        places.append(data.sensordata.reshape(-1, 3)[:, ::2].flatten())
    table = np.column_stack([times, *(np.interp(times, steps, column) for column in np.transpose(places))])
else:
    mujoco.mj_step(model, data, round(SETTLING_SECONDS / model.opt.timestep))
    table = [model.tendon_stiffness * (data.ten_length - model.tendon_length0)]

if any(warning.number for warning in data.warning):
    sys.exit("MuJoCo gave a warning")
np.savetxt(sys.stdout, table, delimiter=",", header="results", comments="")
