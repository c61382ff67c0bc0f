#include "algo/rigid_bodies/conjugate_gradient_solver.h"

#include <utility>

namespace ember::rigid_bodies {

btScalar ConjugateGradientSolver::solveSingleIteration(
    int iteration, btCollisionObject** bodies, int bodyCount, btPersistentManifold** manifolds,
    int manifoldCount, btTypedConstraint** joints, int jointCount, const btContactSolverInfo& info,
    btIDebugDraw* drawer) {
    // The final iterations are not accelerated, which brings every impulse back within its bounds.
    constexpr int plainIterations = 4;
    if (iteration == 0) {
        rows_.clear();
        changeSquared_ = 0;
        for (btConstraintArray* pool :
             {&m_tmpSolverNonContactConstraintPool, &m_tmpSolverContactConstraintPool,
              &m_tmpSolverContactFrictionConstraintPool}) {
            for (int i = 0; i < pool->size(); ++i)
                rows_.push_back({&pool->at(i)});
        }
    }
    for (Row& row : rows_)
        row.change = -row.constraint->m_appliedImpulse;
    const btScalar residual = btSequentialImpulseConstraintSolver::solveSingleIteration(
        iteration, bodies, bodyCount, manifolds, manifoldCount, joints, jointCount, info, drawer);
    if (residual <= info.m_leastSquaresResidualThreshold ||
        iteration + plainIterations >= info.m_numIterations)
        return residual;

    const double before = std::exchange(changeSquared_, 0);
    for (Row& row : rows_) {
        row.change += row.constraint->m_appliedImpulse;
        changeSquared_ += row.change * row.change;
    }
    const double beta = changeSquared_ < before ? changeSquared_ / before : 0;
    for (Row& row : rows_) {
        applyRowImpulse(*row.constraint, beta * row.direction);
        row.direction = beta * row.direction + row.change;
    }
    return residual;
}

void ConjugateGradientSolver::applyRowImpulse(btSolverConstraint& constraint, double impulse) {
    btSolverBody& a = m_tmpSolverBodyPool[constraint.m_solverBodyIdA];
    btSolverBody& b = m_tmpSolverBodyPool[constraint.m_solverBodyIdB];
    constraint.m_appliedImpulse += impulse;
    a.internalApplyImpulse(constraint.m_contactNormal1 * a.internalGetInvMass(),
                           constraint.m_angularComponentA, impulse);
    b.internalApplyImpulse(constraint.m_contactNormal2 * b.internalGetInvMass(),
                           constraint.m_angularComponentB, impulse);
}

} // namespace ember::rigid_bodies
