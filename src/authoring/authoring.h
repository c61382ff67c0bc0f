#pragma once

#include "authoring/operation.h"
#include "model/diagnostic.h"
#include "sim/capabilities.h"

namespace ember::authoring {

class AuthoringRegistry;

/// What the editor shows and offers for a kind. The simulation never sees it.
/// Interactive tools are optional interfaces; see `tools.h`.
class Authoring {
public:
    virtual ~Authoring() = default;

    /// The wireframe that stands for the object in the viewport, in the object's space.
    /// `frameObject` is the object as evaluated for the frame.
    virtual geometry::Polylines guide(const sim::EvalContext& /*context*/,
                                      const sim::FrameObject& /*frameObject*/) const {
        return {};
    }

    /// Adds what is drawn only while the object is selected.
    virtual void addOverlay(const sim::EvalContext& /*context*/,
                            sim::DebugOverlay& /*overlay*/) const {}

    /// Warnings about the object, which make `check --strict` fail.
    virtual model::Diagnostics diagnostics(const model::Document& /*document*/,
                                           const model::Object& /*object*/) const {
        return {};
    }

    /// Hints for the selected object, each with a button that acts on it.
    virtual std::vector<QuickFix> quickFixes(const model::Document& /*document*/,
                                             const model::Object& /*object*/) const {
        return {};
    }

    /// The inspector's buttons, which `emberline apply` can also run.
    virtual std::vector<Operation> operations() const { return {}; }

    /// Whether the inspector lists `other` as a choice for `reference`.
    virtual bool isValidReferenceTarget(const model::Document& /*document*/,
                                        const model::Object& /*object*/,
                                        const model::PropertyPath& /*reference*/,
                                        const model::Object& /*other*/) const {
        return true;
    }

    /// The names of one category that the object declares: its states, joints or clips, or the
    /// events that it sends.
    virtual std::vector<std::string> declaredNames(const model::Document& document,
                                                   const model::Object& object,
                                                   model::NameCategory category) const;

    /// The names that one of the object's own properties could take.
    virtual std::vector<std::string> nameChoices(const model::Document& document,
                                                 const model::Object& object,
                                                 const model::PropertyPath& propertyPath) const {
        return declaredNames(document, object, propertyPath.property().nameCategory);
    }

protected:
    /// For asking about objects of other kinds.
    const AuthoringRegistry& registry() const { return *registry_; }

private:
    friend class AuthoringRegistry;
    const AuthoringRegistry* registry_ = nullptr;
};

/// The `Authoring` of each kind. It is kept apart from the kinds, so that a program which only
/// plays scenes links none of it.
class AuthoringRegistry {
public:
    /// `registerAll` adds the entries.
    explicit AuthoringRegistry(void (*registerAll)(AuthoringRegistry&)) { registerAll(*this); }
    AuthoringRegistry(const AuthoringRegistry&) = delete;
    AuthoringRegistry& operator=(const AuthoringRegistry&) = delete;

    template <class KindAuthoring>
    void add(const model::Kind& kind) {
        std::unique_ptr<Authoring> authoring = std::make_unique<KindAuthoring>();
        authoring->registry_ = this;
        byKind_[&kind] = std::move(authoring);
    }

    /// The defaults of `Authoring`, if the kind has no entry.
    const Authoring& of(const model::Kind& kind) const;
    const Authoring& of(const model::Object& object) const { return of(object.kind()); }

    /// Null unless the kind's authoring also implements `Tool`.
    template <class Tool>
    const Tool* toolOf(const model::Kind& kind) const {
        return dynamic_cast<const Tool*>(&of(kind));
    }

private:
    std::unordered_map<const model::Kind*, std::unique_ptr<const Authoring>> byKind_;
};

} // namespace ember::authoring
