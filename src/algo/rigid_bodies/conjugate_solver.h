#pragma once

#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>

#include <vector>

namespace ember {

/// Bullet's solver, hastened by nonlinear conjugate gradients (Silcowitz-Hansen, Niebe and
/// Erleben), so that a stack stands with no impulses remembered from the last step. Bullet's own
/// form of this mistakes velocities for impulses, and blows up unless all masses are near 1 kg.
class ConjugateSolver : public btSequentialImpulseConstraintSolver {
protected:
    btScalar solveSingleIteration(int iteration, btCollisionObject** bodies, int bodyCount,
                                  btPersistentManifold** manifolds, int manifoldCount,
                                  btTypedConstraint** joints, int jointCount,
                                  const btContactSolverInfo& info, btIDebugDraw* drawer) override;

private:
    struct Row {
        btSolverConstraint* constraint;
        double change = 0; ///< Of its impulse, in the last round.
        double way = 0;
    };

    void push(btSolverConstraint& constraint, double impulse);

    std::vector<Row> rows_;
    double changeSquared_ = 0;
};

} // namespace ember
