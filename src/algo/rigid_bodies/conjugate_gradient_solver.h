#pragma once

#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>

#include <vector>

namespace ember::rigid_bodies {

/// Bullet's solver, accelerated by nonlinear conjugate gradients (Silcowitz-Hansen, Niebe and
/// Erleben), so that a stack is stable without warm starting from the previous step. Bullet's own
/// version of the method confuses velocities with impulses, and diverges unless all masses are near
/// 1 kg.
class ConjugateGradientSolver : public btSequentialImpulseConstraintSolver {
protected:
    btScalar solveSingleIteration(int iteration, btCollisionObject** bodies, int bodyCount,
                                  btPersistentManifold** manifolds, int manifoldCount,
                                  btTypedConstraint** joints, int jointCount,
                                  const btContactSolverInfo& info, btIDebugDraw* drawer) override;

private:
    struct Row {
        btSolverConstraint* constraint;
        double change = 0; ///< The change in the row's impulse during the last iteration.
        double direction = 0;
    };

    void applyRowImpulse(btSolverConstraint& constraint, double impulse);

    std::vector<Row> rows_;
    double changeSquared_ = 0;
};

} // namespace ember::rigid_bodies
