// Generated from the OpenAPI document by `npm run generate:client`. Do not edit.

export interface paths {
    "/v1/projects/analyze": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Make a plan of a request; with Accept: text/event-stream, report progress first */
        post: operations["IntakeController_analyze"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/projects/{plan_id}/intake": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Answer questions, choose modules and tools, or confirm modules */
        post: operations["IntakeController_intake"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/projects/{plan_id}/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** See exactly what an approval would run */
        get: operations["IntakeController_preview"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/projects/{plan_id}/graph": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The preview's calls as a Mermaid flowchart */
        get: operations["IntakeController_graph"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/projects/{plan_id}/capsule": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A completed composed or inline plan as the YAML of a capsule */
        get: operations["IntakeController_capsule"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/projects/{plan_id}/amend": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Change a plan that has run; only the difference runs, once approved */
        post: operations["IntakeController_amend"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/projects/{plan_id}/undo": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Ask to take back all that the plan did; it runs once approved */
        post: operations["IntakeController_undo"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/projects": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List plans, newest first */
        get: operations["PlansController_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/projects/{plan_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a plan */
        get: operations["PlansController_read"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/projects/{plan_id}/steps/{step_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read one step, with its call and its whole result */
        get: operations["PlansController_step"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/projects/{plan_id}/revisions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a plan's revisions */
        get: operations["PlansController_revisions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/projects/{plan_id}/revisions/{number}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a revision */
        get: operations["PlansController_revision"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/inbox": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the plans that wait for you, newest first */
        get: operations["InboxController_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/projects/{plan_id}/approve": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Approve one digest; the run starts at the last approval needed */
        post: operations["ApprovalsController_approve"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/projects/{plan_id}/reject": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Reject a plan, an amendment or an undo */
        post: operations["ApprovalsController_reject"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/projects/{plan_id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Start nothing further; calls in flight are recorded as they end */
        post: operations["RunsController_cancel"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/projects/{plan_id}/resume": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Go on with a run whose workflow was terminated, or with a plan that is held after a restore */
        post: operations["RunsController_resume"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/projects/{plan_id}/steps/{step_id}/resolve": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** As an operator, decide about a step that failed or is unknown; as an approver, answer one that is waiting */
        post: operations["RunsController_resolve"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/holds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the plans that are held after a restore */
        get: operations["HoldsController_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/holds/resume": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Resume the plans that are held after a restore, a hundred at a time */
        post: operations["HoldsController_resume"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/projects/{plan_id}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a plan's events; with Accept: text/event-stream, follow them */
        get: operations["EventsController_events"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/projects/{plan_id}/secrets/{reference}/reveal": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Reveal a secret among the plan's outputs, to its requester alone */
        post: operations["SecretsController_reveal"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/projects/{plan_id}/artifacts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the files that a plan's tools returned */
        get: operations["ArtifactsController_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/projects/{plan_id}/artifacts/{number}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download an artifact */
        get: operations["ArtifactsController_download"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/projects/{plan_id}/receipt": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read the signed receipt of a run that has ended */
        get: operations["ReceiptsController_receipt"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/.well-known/jwks.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The public keys that verify receipts, old ones included */
        get: operations["ReceiptsController_keys"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/audit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Search the events of all plans that you may read */
        get: operations["AuditController_find"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/retention/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the plans that are old enough to be removed, and why any stays; it removes nothing */
        get: operations["RetentionController_preview"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/retention/removed": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List what is left of the plans that were removed, newest first */
        get: operations["RetentionController_removed"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sessions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List or search your sessions, the most recently used first */
        get: operations["SessionsController_list"];
        put?: never;
        /** Start a session */
        post: operations["SessionsController_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sessions/{session_id}/messages": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Make a plan of a message, or answer the open question of the session's plan */
        post: operations["SessionsController_say"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sessions/{session_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a session and a page of its messages; with Accept: text/markdown, its transcript */
        get: operations["SessionsController_read"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/resources": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a built-in server's MCP resource */
        get: operations["ResourcesController_read"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/schedules": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List schedules, by name */
        get: operations["SchedulesController_list"];
        put?: never;
        /** Make a plan at set times */
        post: operations["SchedulesController_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/schedules/{schedule_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a schedule, with its next and its recent firings */
        get: operations["SchedulesController_read"];
        put?: never;
        post?: never;
        /** Delete a schedule. Its plans go on, and its record stays */
        delete: operations["SchedulesController_delete"];
        options?: never;
        head?: never;
        /** Change a schedule, and become its owner */
        patch: operations["SchedulesController_change"];
        trace?: never;
    };
    "/v1/schedules/{schedule_id}/firings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a schedule's firings, newest first */
        get: operations["SchedulesController_listFirings"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/schedules/{schedule_id}/pause": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Stop a schedule from firing */
        post: operations["SchedulesController_pause"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/schedules/{schedule_id}/resume": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Let a paused schedule fire again, from now on */
        post: operations["SchedulesController_resume"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/schedules/{schedule_id}/trigger": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Fire a schedule now */
        post: operations["SchedulesController_trigger"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/memory": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List or search the tenant's memory */
        get: operations["MemoryController_list"];
        put?: never;
        /** Write a note, a snippet of conversation or a lesson */
        post: operations["MemoryController_write"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/memory/{memory_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Forget an entry */
        delete: operations["MemoryController_forget"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/capsules": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the capsules that you may request */
        get: operations["CapsulesController_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/capsules/faults": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the capsule files that cannot be loaded */
        get: operations["CapsulesController_faults"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tools": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the tools that your plans may call */
        get: operations["ToolsController_tools"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/servers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the MCP servers, with their health and why one cannot be used */
        get: operations["ToolsController_servers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tools/{name}/blast-radius": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the capsules, modules, steps and live plans that depend on a tool */
        get: operations["BlastRadiusController_blastRadius"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/keys": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List keys */
        get: operations["KeysController_list"];
        put?: never;
        /** Make a key; it is shown only here */
        post: operations["KeysController_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/keys/{key_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Revoke a key */
        delete: operations["KeysController_revoke"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/me": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Say whose key or token this is */
        get: operations["MeController_read"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sign-in/issuers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the OIDC issuers with which the console may sign in */
        get: operations["SignInController_issuers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/mcp": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** There is no stream of notices */
        get: operations["McpController_stream"];
        put?: never;
        /** Launchgate as an MCP server, over Streamable HTTP */
        post: operations["McpController_post"];
        /** There is no session to end */
        delete: operations["McpController_end"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/healthz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The process is alive */
        get: operations["HealthController_health"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/readyz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The API can take requests */
        get: operations["HealthController_readiness"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** This process's metrics, in Prometheus's text format */
        get: operations["MetricsController_metrics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        Budget: {
            cost?: number;
            calls?: number;
            tokens?: number;
            /** @enum {string} */
            policy?: "warn" | "block";
        };
        ProjectPlan: {
            /** Format: uuid */
            plan_id: string;
            tenant: string;
            session_id: string | null;
            trace_id: string;
            requester: string;
            persona: string | null;
            prompt: string;
            objective: string;
            capsule: string | null;
            /** @enum {string} */
            status: "intake" | "review" | "approved" | "executing" | "needs_attention" | "completed" | "failed" | "cancelled" | "rejected" | "expired" | "undone";
            revision: number;
            /** @description Set from review on */
            digest: string | null;
            /** Format: date-time */
            created_at: string;
            /** Format: date-time */
            updated_at: string;
            /** Format: date-time */
            routed_at: string | null;
            /** Format: date-time */
            approved_at: string | null;
            /** Format: date-time */
            started_at: string | null;
            /** Format: date-time */
            completed_at: string | null;
            /**
             * Format: date-time
             * @description When it expires, unless it is approved or edited first
             */
            expires_at: string | null;
            /** @description Set after a restore: no step is called until an operator resumes it */
            hold: components["schemas"]["Hold"] | null;
            origin?: {
                /**
                 * @description Who chose the capsule or the steps
                 * @enum {string}
                 */
                by: "request" | "rules" | "model";
                /** @description No capsule fitted, and the planner wrote the steps */
                composed: boolean;
                /** @description Why the model was not used */
                fallback_reason?: string;
            };
            modules: components["schemas"]["Module"][];
            answers: {
                [key: string]: components["schemas"]["Answer"];
            };
            /** @description The open ones, in order */
            questions: components["schemas"]["Question"][];
            tool_suggestions: components["schemas"]["ToolSuggestion"][];
            risks: string[];
            /** @description Each of these refuses an approval */
            problems: components["schemas"]["Notice"][];
            warnings: components["schemas"]["Notice"][];
            /** @description Those behind `answers`, in order, for changing one */
            answered_questions: components["schemas"]["Question"][];
            next_question: components["schemas"]["Question"] | null;
            approval: {
                required: number;
                groups: {
                    group: string;
                    approvals: number;
                }[];
                reasons: string[];
                denied: boolean;
                given: {
                    subject: string;
                    /** Format: date-time */
                    at: string;
                    comment?: string;
                }[];
            };
            steps: components["schemas"]["Step"][];
            outputs: {
                [key: string]: unknown;
            };
            budget: {
                limit: components["schemas"]["Budget"];
                spent: {
                    cost: number;
                    calls: number;
                    tokens: number;
                };
            };
            run: {
                number: number;
                /** @enum {string} */
                action: "launch" | "amend" | "undo";
                /**
                 * @description `interrupted`: its workflow was terminated, or the plan has a `hold`; resume it
                 * @enum {string}
                 */
                state: "queued" | "live" | "interrupted" | "finished";
                workflow_id: string;
                temporal_url: string | null;
                /**
                 * Format: date-time
                 * @description The next `not_before` that a step waits for
                 */
                waits_until: string | null;
                /**
                 * Format: date-time
                 * @description When a run that waits for a person fails
                 */
                fails_at: string | null;
            } | null;
            /** @description What you can do with it now */
            allowed: {
                /** @description Each is a POST below the plan */
                actions: ("intake" | "approve" | "reject" | "cancel" | "resume" | "amend" | "undo")[];
                /** @description By step, the actions that `resolve` takes from you */
                resolutions: {
                    [key: string]: ("retry" | "skip" | "mark_done" | "continue" | "fail")[];
                };
                /** @description In review: why your approval would be refused */
                approval_refusal: components["schemas"]["Notice"] | null;
            };
            /** @description The seq of the last event that this view takes in */
            event_seq: number;
            /** @description Its page in the console, to hand to a person */
            url: string;
            metadata: {
                [key: string]: unknown;
            };
        };
        Hold: {
            /** @description The number of the restore */
            restore: number;
            /** Format: date-time */
            since: string;
            reason: string;
            /** @description Who has asked for a resume that takes several people */
            resume_votes: string[];
        };
        Module: {
            id: string;
            title: string;
            /** @enum {string} */
            status: "pending" | "blocked" | "in_progress" | "review" | "approved" | "executing" | "completed" | "failed" | "skipped" | "cancelled" | "undone";
            optional: boolean;
            /** @description It is among the `modules` to keep. Its condition can still skip it */
            selected: boolean;
            depends_on: string[];
            summary: string | null;
        };
        Answer: {
            value: unknown;
            /** @enum {string} */
            source: "user" | "prompt" | "session" | "tenant" | "memory" | "default";
        };
        Question: {
            /** @description Null for a question of the whole capsule */
            module: string | null;
            question_id: string;
            prompt: string;
            /** @enum {string} */
            type: "text" | "long_text" | "email" | "url" | "number" | "boolean" | "date" | "select" | "multi_select" | "list" | "rating" | "secret";
            required: boolean;
            default: unknown;
            quick_replies: string[];
            options?: {
                value: unknown;
                label: string;
            }[];
            min?: number;
            max?: number;
            pattern?: string;
            help?: string;
        };
        ToolSuggestion: {
            type: string;
            preferred: string;
            alternatives: string[];
            chosen: string | null;
            reason: string;
            /** @description Where the chosen server's credentials come from; never their values */
            credentials: string[];
        };
        Notice: {
            code: string;
            message: string;
        };
        Step: {
            id: string;
            module: string;
            title: string;
            /** @description <server>.<tool>, or `confirm` */
            tool: string;
            /** @enum {string} */
            status: "pending" | "running" | "waiting" | "completed" | "failed" | "unknown" | "skipped" | "cancelled" | "undone";
            attempts: number;
            result: {
                success: boolean;
                /** @description The event that recorded this result */
                audit_id: string | null;
                /** @description The event that recorded the call's start, which the tool was told */
                call_audit_id: string | null;
                payload: unknown;
                /** @description The plan holds too much to show at once; GET the step */
                payload_omitted?: boolean;
                error: {
                    code: string;
                    message: string;
                } | null;
            } | null;
            /** @description It waits for `resolve` */
            needs_person: boolean;
            /** @description Who has asked for a resolution that takes several people */
            resolve_votes: string[];
            /** @description The last that it put to a person; open while the step is `waiting` */
            question: {
                /**
                 * @description A `confirm` step, or a server's request for input
                 * @enum {string}
                 */
                kind: "confirm" | "input";
                prompt: string;
                /** @description For a confirm: what is to be agreed to */
                show?: unknown;
                /** @description For input: the JSON Schema of the `output` that answers it */
                schema?: {
                    [key: string]: unknown;
                };
                /** @description The `question_hash` of its events */
                hash: string;
            } | null;
            /** @description What its latest call has reported. Once it has completed, GET the step */
            progress: components["schemas"]["Progress"] | null;
            /** @description The plan holds too much to show `question` and `progress`; GET the step */
            details_omitted?: boolean;
            /**
             * @description Its module's `not_before`, its `until`, its server's rate limit, or a worker of its `task_queue`
             * @enum {string|null}
             */
            waits_for: "time" | "condition" | "rate_limit" | "worker" | "tenant_limit" | null;
            task_queue: string | null;
            /** Format: date-time */
            next_try_at: string | null;
            /** Format: date-time */
            started_at: string | null;
            /** Format: date-time */
            finished_at: string | null;
        };
        Progress: {
            progress: number;
            total: number | null;
            /** @description The last 100 lines of its messages */
            lines: string[];
            /** @description How many lines it has sent in all */
            line_count: number;
        };
        Problem: {
            type: string;
            title: string;
            status: number;
            /** @enum {string} */
            code: "invalid_request" | "unauthenticated" | "forbidden" | "policy_denied" | "self_approval" | "not_found" | "invalid_state" | "stale_digest" | "stale_policy" | "stale_revision" | "too_large" | "unsupported_media_type" | "budget_exceeded" | "idempotency_conflict" | "invalid_answers" | "invalid_definition" | "invalid_selection" | "limit_exceeded" | "missing_dependency" | "not_ready" | "unknown_capsule" | "rate_limited" | "internal" | "unavailable";
            detail: string;
            errors?: {
                field: string;
                message: string;
            }[];
        };
        Preview: {
            /** @description What to approve: the SHA-256 of the manifest as RFC 8785 canonical JSON */
            digest: string;
            manifest: components["schemas"]["Manifest"];
            summary: string;
            estimate: {
                /** @description Calls, if each is made once */
                steps: number;
                cost: number;
                tokens: number;
                /** @description From recorded timings; null if none of its tools has been timed */
                duration_s: number | null;
                /** @description With any of these, the duration is a lower bound */
                untimed_tools: string[];
                critical_path: string[];
            };
            /** @description Each of these refuses an approval */
            problems: components["schemas"]["Notice"][];
            warnings: components["schemas"]["Notice"][];
            risks: string[];
            changes: {
                run: string[];
                keep: string[];
                undo: string[];
                left: string[];
            };
            /** @description The steps that change something, and have no undo call */
            irreversible: string[];
            /** @description What waits for what, in order. A node is a step, a whole for_each by its `group`, or else a join */
            graph: {
                id: string;
                depends_on: string[];
            }[];
        };
        Manifest: {
            format: number;
            plan_id: string;
            run: number;
            /** @enum {string} */
            action: "launch" | "amend" | "undo";
            capsule: string;
            answers: {
                [key: string]: unknown;
            };
            policy_hash: string;
            modules: {
                id: string;
                depends_on: string[];
                skipped: boolean;
                /**
                 * Format: date-time
                 * @description Neither it nor what depends on it starts earlier
                 */
                not_before?: string;
                outputs: {
                    [key: string]: unknown;
                };
            }[];
            steps: components["schemas"]["ManifestStep"][];
            /** @description Names for sets of steps to wait for */
            joins: {
                id: string;
                depends_on: string[];
            }[];
            skipped: {
                id: string;
                module: string;
                title: string;
                tool: string;
            }[];
            outputs: {
                [key: string]: unknown;
            };
            changes: {
                run: string[];
                keep: string[];
                undo: string[];
                left: string[];
            };
        };
        ManifestStep: {
            /** @description <server>.<tool>, or `confirm` for a step that asks a person and makes no call */
            tool: string;
            args: {
                [key: string]: unknown;
            };
            tool_hash: string;
            /** @enum {string} */
            effect: "read" | "write" | "destructive";
            effect_declared: boolean;
            repeatable: boolean;
            unattended: boolean;
            /** @enum {boolean} */
            built_in?: true;
            cost: number;
            tokens: number;
            /** @description Only workers of this Temporal task queue make the call */
            task_queue?: string;
            /** @description The call has failed if one of these holds for its result */
            fail_when?: unknown[];
            id: string;
            module: string;
            title: string;
            /** @description Steps, for_each groups, modules and joins that finish first */
            depends_on: string[];
            /** @description The for_each that made it */
            group?: string;
            item?: unknown;
            /** @description A condition that is decided during the run */
            when?: unknown;
            timeout_ms: number;
            retry: {
                attempts: number;
                backoff_ms: number;
            };
            /** @enum {string} */
            on_failure: "pause" | "fail" | "continue" | "undo";
            /** @enum {string} */
            on_change?: "keep";
            sensitive?: string[];
            /** @description The call is made again until `when` holds for its result */
            until?: {
                when: unknown;
                every_ms: number;
                within_ms: number;
            };
            /** @description The answer to the server's requests for input */
            respond?: {
                [key: string]: unknown;
            };
            undo?: {
                tool: string;
                args: {
                    [key: string]: unknown;
                };
                tool_hash: string;
                /** @enum {string} */
                effect: "read" | "write" | "destructive";
                effect_declared: boolean;
                repeatable: boolean;
                unattended: boolean;
                /** @enum {boolean} */
                built_in?: true;
                cost: number;
                tokens: number;
                /** @description Only workers of this Temporal task queue make the call */
                task_queue?: string;
                /** @description The call has failed if one of these holds for its result */
                fail_when?: unknown[];
            };
            reconcile?: {
                tool: string;
                args: {
                    [key: string]: unknown;
                };
                tool_hash: string;
                /** @enum {string} */
                effect: "read" | "write" | "destructive";
                effect_declared: boolean;
                repeatable: boolean;
                unattended: boolean;
                /** @enum {boolean} */
                built_in?: true;
                cost: number;
                tokens: number;
                /** @description Only workers of this Temporal task queue make the call */
                task_queue?: string;
                /** @description The call has failed if one of these holds for its result */
                fail_when?: unknown[];
                done_when: unknown;
                result?: unknown;
            };
            /** @description No call is made: this earlier effect stands for the step */
            keeps?: string;
            /** @description The earlier effect of this step. If conditional, it is kept where the call comes out the same */
            replaces?: {
                effect: string;
                call_hash: string;
                conditional: boolean;
            };
            /** @description The step takes back the effect that its id names */
            undoes?: boolean;
            /** @description An undo that is made only if this step turns out to differ */
            only_if_changed?: string;
        };
        PlanSummary: {
            /** Format: uuid */
            plan_id: string;
            tenant: string;
            session_id: string | null;
            trace_id: string;
            requester: string;
            persona: string | null;
            prompt: string;
            objective: string;
            capsule: string | null;
            /** @enum {string} */
            status: "intake" | "review" | "approved" | "executing" | "needs_attention" | "completed" | "failed" | "cancelled" | "rejected" | "expired" | "undone";
            revision: number;
            /** @description Set from review on */
            digest: string | null;
            /** Format: date-time */
            created_at: string;
            /** Format: date-time */
            updated_at: string;
            /** Format: date-time */
            routed_at: string | null;
            /** Format: date-time */
            approved_at: string | null;
            /** Format: date-time */
            started_at: string | null;
            /** Format: date-time */
            completed_at: string | null;
            /**
             * Format: date-time
             * @description When it expires, unless it is approved or edited first
             */
            expires_at: string | null;
            /** @description Set after a restore: no step is called until an operator resumes it */
            hold: components["schemas"]["Hold"] | null;
        };
        StepDetail: {
            id: string;
            module: string;
            title: string;
            /** @description <server>.<tool>, or `confirm` */
            tool: string;
            /** @enum {string} */
            status: "pending" | "running" | "waiting" | "completed" | "failed" | "unknown" | "skipped" | "cancelled" | "undone";
            attempts: number;
            result: {
                success: boolean;
                /** @description The event that recorded this result */
                audit_id: string | null;
                /** @description The event that recorded the call's start, which the tool was told */
                call_audit_id: string | null;
                payload: unknown;
                /** @description The plan holds too much to show at once; GET the step */
                payload_omitted?: boolean;
                error: {
                    code: string;
                    message: string;
                } | null;
            } | null;
            /** @description It waits for `resolve` */
            needs_person: boolean;
            /** @description Who has asked for a resolution that takes several people */
            resolve_votes: string[];
            /** @description The last that it put to a person; open while the step is `waiting` */
            question: {
                /**
                 * @description A `confirm` step, or a server's request for input
                 * @enum {string}
                 */
                kind: "confirm" | "input";
                prompt: string;
                /** @description For a confirm: what is to be agreed to */
                show?: unknown;
                /** @description For input: the JSON Schema of the `output` that answers it */
                schema?: {
                    [key: string]: unknown;
                };
                /** @description The `question_hash` of its events */
                hash: string;
            } | null;
            /** @description What its latest call has reported. Once it has completed, GET the step */
            progress: components["schemas"]["Progress"] | null;
            /** @description The plan holds too much to show `question` and `progress`; GET the step */
            details_omitted?: boolean;
            /**
             * @description Its module's `not_before`, its `until`, its server's rate limit, or a worker of its `task_queue`
             * @enum {string|null}
             */
            waits_for: "time" | "condition" | "rate_limit" | "worker" | "tenant_limit" | null;
            task_queue: string | null;
            /** Format: date-time */
            next_try_at: string | null;
            /** Format: date-time */
            started_at: string | null;
            /** Format: date-time */
            finished_at: string | null;
            /** @description As it was approved. Null for a step that was skipped from the start */
            call: components["schemas"]["ManifestStep"] | null;
        };
        Revision: {
            /** Format: uuid */
            plan_id: string;
            revision: number;
            author: string;
            /** Format: date-time */
            created_at: string;
            digest: string | null;
            /** @enum {string} */
            action: "launch" | "amend" | "undo";
            objective: string;
            capsule: string | null;
            capsule_text: string | null;
            /** @description By name, what each lookup last found */
            lookups: {
                [key: string]: components["schemas"]["Lookup"];
            };
            origin?: {
                /**
                 * @description Who chose the capsule or the steps
                 * @enum {string}
                 */
                by: "request" | "rules" | "model";
                /** @description No capsule fitted, and the planner wrote the steps */
                composed: boolean;
                /** @description Why the model was not used */
                fallback_reason?: string;
            };
            modules: components["schemas"]["Module"][];
            answers: {
                [key: string]: components["schemas"]["Answer"];
            };
            /** @description The open ones, in order */
            questions: components["schemas"]["Question"][];
            tool_suggestions: components["schemas"]["ToolSuggestion"][];
            risks: string[];
            /** @description Each of these refuses an approval */
            problems: components["schemas"]["Notice"][];
            warnings: components["schemas"]["Notice"][];
            manifest: components["schemas"]["Manifest"] | null;
        };
        Lookup: {
            /** @description As the capsule names it */
            tool: string;
            server: string;
            args: {
                [key: string]: unknown;
            };
            result?: unknown;
            error?: {
                code: string;
                message: string;
            };
        };
        InboxItem: {
            /** Format: uuid */
            plan_id: string;
            tenant: string;
            session_id: string | null;
            trace_id: string;
            requester: string;
            persona: string | null;
            prompt: string;
            objective: string;
            capsule: string | null;
            /** @enum {string} */
            status: "intake" | "review" | "approved" | "executing" | "needs_attention" | "completed" | "failed" | "cancelled" | "rejected" | "expired" | "undone";
            revision: number;
            /** @description Set from review on */
            digest: string | null;
            /** Format: date-time */
            created_at: string;
            /** Format: date-time */
            updated_at: string;
            /** Format: date-time */
            routed_at: string | null;
            /** Format: date-time */
            approved_at: string | null;
            /** Format: date-time */
            started_at: string | null;
            /** Format: date-time */
            completed_at: string | null;
            /**
             * Format: date-time
             * @description When it expires, unless it is approved or edited first
             */
            expires_at: string | null;
            /** @description Set after a restore: no step is called until an operator resumes it */
            hold: components["schemas"]["Hold"] | null;
            /** @description What you can give it. `confirmation` is for a `waiting` step, `resolution` for a failed or unknown one, `release` for a plan that is held after a restore */
            waits_for: ("answers" | "approval" | "confirmation" | "resolution" | "resume" | "release")[];
        };
        Event: {
            /** Format: uuid */
            id: string;
            /** Format: uuid */
            plan_id: string;
            /** @description Counts from 1 in each plan, with no gaps */
            seq: number;
            type: string;
            /** Format: date-time */
            at: string;
            actor: string;
            trace_id: string;
            data: {
                [key: string]: unknown;
            };
            prev_hash: string | null;
            /** @description SHA-256 of this event without `hash`, as RFC 8785 canonical JSON */
            hash: string;
        };
        Artifact: {
            number: number;
            run: number;
            step_id: string;
            name: string;
            mime_type: string;
            bytes: number;
            /** @description Also in the step's event */
            hash: string;
            /** Format: date-time */
            created_at: string;
            /** @description The path that downloads it */
            url: string;
        };
        Receipt: {
            manifest: components["schemas"]["Manifest"];
            /** @description From the plan's first event to the run's `run.finished` */
            events: components["schemas"]["Event"][];
            /** @description A compact JWS over `{plan_id, digest, head}`; `head` is the last hash */
            signature: string;
        };
        OldPlan: {
            /** Format: uuid */
            plan_id: string;
            /** @enum {string} */
            status: "intake" | "review" | "approved" | "executing" | "needs_attention" | "completed" | "failed" | "cancelled" | "rejected" | "expired" | "undone";
            /** Format: date-time */
            created_at: string;
            /** Format: date-time */
            last_event_at: string;
            /** @description Its effects that stand and have an undo call. Without the plan, none can be undone */
            undoable_effects: number;
            objective: string;
            /** @description Null for a plan that would be removed now */
            kept_because: string | null;
        };
        RemovedPlan: {
            /** Format: uuid */
            plan_id: string;
            /** @enum {string} */
            status: "intake" | "review" | "approved" | "executing" | "needs_attention" | "completed" | "failed" | "cancelled" | "rejected" | "expired" | "undone";
            /** Format: date-time */
            created_at: string;
            /** Format: date-time */
            last_event_at: string;
            /** @description Its effects that stand and have an undo call. Without the plan, none can be undone */
            undoable_effects: number;
            /** @description How many events it had */
            event_seq: number;
            /** @description Its last event's hash, against which an export can be checked */
            head: string | null;
            /** Format: date-time */
            removed_at: string;
            reason: string;
        };
        SessionSummary: {
            /** Format: uuid */
            session_id: string;
            title: string | null;
            owner: string;
            /** Format: date-time */
            created_at: string;
            /**
             * Format: date-time
             * @description When its last message came
             */
            updated_at: string;
        };
        Turn: {
            seq: number;
            /** @description `[secret]` in place of a secret */
            text: string;
            /** @description Plain text. It follows the plan, so it changes when that ends */
            reply: string;
            /** @description What the reply asks */
            question: components["schemas"]["Question"] | null;
            /** @description Each can be sent as the next message */
            quick_replies: string[];
            /** Format: uuid */
            plan_id: string;
            capsule: string | null;
            /** @enum {string} */
            status: "intake" | "review" | "approved" | "executing" | "needs_attention" | "completed" | "failed" | "cancelled" | "rejected" | "expired" | "undone";
            /** @description Set from review on */
            digest: string | null;
            tool_calls: {
                id: string;
                title: string;
                /** @description <server>.<tool>, or `confirm` */
                tool: string;
                /** @enum {string} */
                status: "pending" | "running" | "waiting" | "completed" | "failed" | "unknown" | "skipped" | "cancelled" | "undone";
                audit_id: string | null;
                error: {
                    code: string;
                    message: string;
                } | null;
            }[];
            outputs: {
                [key: string]: unknown;
            };
            /** Format: date-time */
            created_at: string;
            plan: components["schemas"]["ProjectPlan"];
        };
        Session: {
            /** Format: uuid */
            session_id: string;
            title: string | null;
            owner: string;
            /** Format: date-time */
            created_at: string;
            /**
             * Format: date-time
             * @description When its last message came
             */
            updated_at: string;
            /** @description Oldest first */
            messages: components["schemas"]["Message"][];
            next_cursor: string | null;
        };
        Message: {
            seq: number;
            /** @description `[secret]` in place of a secret */
            text: string;
            /** @description Plain text. It follows the plan, so it changes when that ends */
            reply: string;
            /** @description What the reply asks */
            question: components["schemas"]["Question"] | null;
            /** @description Each can be sent as the next message */
            quick_replies: string[];
            /** Format: uuid */
            plan_id: string;
            capsule: string | null;
            /** @enum {string} */
            status: "intake" | "review" | "approved" | "executing" | "needs_attention" | "completed" | "failed" | "cancelled" | "rejected" | "expired" | "undone";
            /** @description Set from review on */
            digest: string | null;
            tool_calls: {
                id: string;
                title: string;
                /** @description <server>.<tool>, or `confirm` */
                tool: string;
                /** @enum {string} */
                status: "pending" | "running" | "waiting" | "completed" | "failed" | "unknown" | "skipped" | "cancelled" | "undone";
                audit_id: string | null;
                error: {
                    code: string;
                    message: string;
                } | null;
            }[];
            outputs: {
                [key: string]: unknown;
            };
            /** Format: date-time */
            created_at: string;
        };
        Resource: {
            [key: string]: unknown;
        };
        Schedule: {
            /** Format: uuid */
            schedule_id: string;
            tenant: string;
            name: string;
            /** @description The requester of its plans */
            owner: string;
            /** @description It comes from the configuration, and is changed there */
            declared: boolean;
            cron: string;
            time_zone: string;
            capsule: string;
            prompt: string;
            /** @description Secret ones are masked */
            answers: {
                [key: string]: unknown;
            };
            budget: components["schemas"]["Budget"];
            /**
             * @description Whether to make a plan while an earlier one has not ended
             * @enum {string}
             */
            overlap: "skip" | "allow";
            catch_up: string;
            paused: boolean;
            next_firings: string[];
            /** @description Newest first */
            recent_firings: components["schemas"]["Firing"][];
            /** @description Why the latest firing was missed or failed, if it was */
            last_error: string | null;
            /** @description Temporal was last seen to hold it as it is here */
            in_sync: boolean;
            sync_error: string | null;
            allowed: {
                /** @description Those that you may POST below it now */
                actions: ("pause" | "resume" | "trigger")[];
            };
            /** Format: date-time */
            created_at: string;
            /** Format: date-time */
            updated_at: string;
            updated_by: string;
            /** Format: date-time */
            deleted_at: string | null;
        };
        Firing: {
            /** Format: uuid */
            firing_id: string;
            /** Format: date-time */
            due_at: string;
            /** @description Null where the clock fired it */
            triggered_by: string | null;
            /** @enum {string} */
            outcome: "due" | "planned" | "skipped" | "missed" | "failed";
            /** @description Why it made no plan */
            reason: string | null;
            /** Format: uuid */
            plan_id: string | null;
            /** @enum {string|null} */
            plan_status: "intake" | "review" | "approved" | "executing" | "needs_attention" | "completed" | "failed" | "cancelled" | "rejected" | "expired" | "undone" | null;
        };
        Memory: {
            /** Format: uuid */
            id: string;
            /** @enum {string} */
            kind: "note" | "snippet" | "lesson" | "answer" | "outcome";
            text: string;
            data: unknown;
            subject: string;
            /** @description The capsule or tool that it is about */
            topic: string | null;
            session_id: string | null;
            /** Format: uuid */
            plan_id: string | null;
            /** Format: date-time */
            created_at: string;
        };
        Capsule: {
            id: string;
            title: string;
            description: string;
            keywords: string[];
            examples: string[];
            modules: {
                id: string;
                title: string;
                optional: boolean;
                depends_on: string[];
            }[];
            questions: {
                id: string;
                prompt?: string;
                type: string;
                required: boolean;
            }[];
            tools: string[];
        };
        Tool: {
            /** @description <server>.<tool> */
            name: string;
            server: string;
            description: string;
            /** @enum {string} */
            effect: "read" | "write" | "destructive";
            /** @description False where `destructive` is only what the protocol assumes */
            effect_declared: boolean;
            /** @description Safe to call again after a lost answer */
            repeatable: boolean;
            unattended: boolean;
            /**
             * @description Its server ships with Launchgate
             * @enum {boolean}
             */
            built_in?: true;
            cost: number;
            tokens: number;
            fail_when?: string;
            /** @description Only the workers of this queue call it */
            task_queue?: string;
            input_schema: {
                [key: string]: unknown;
            };
            output_schema?: {
                [key: string]: unknown;
            };
            hash: string;
        };
        Server: {
            name: string;
            description: string | null;
            /** @enum {string} */
            status: "available" | "not_configured" | "missing_credentials" | "unavailable";
            /** @description Why it cannot be used, or why its tool list may be out of date */
            reason: string | null;
            /** @description The workers of its task queue have stopped reporting */
            stale: boolean;
            tools: number;
            /** @enum {string} */
            transport: "stdio" | "http" | "sse" | "websocket" | "built_in";
            protocol_version: string | null;
            /** @description How long it last took to list its tools */
            latency_ms: number | null;
            /** @description When it last answered */
            last_seen_at: string | null;
            /** @description Kept after it has recovered */
            last_error: {
                at: string;
                message: string;
            } | null;
            /** @description The variables and files that its settings read; never their values */
            variables: {
                name: string;
                set: boolean;
                required: boolean;
            }[];
            task_queue: string | null;
            rate_limit: {
                calls: number;
                per: string;
            } | null;
            capabilities: string[];
        };
        BlastRadius: {
            tool: string;
            /** @description Why the tool cannot be used now, such as a slip in its name */
            problem: string | null;
            capsules: components["schemas"]["CapsuleDependents"][];
            /** @description `limit` and `cursor` page through these */
            plans: {
                items: {
                    plan_id: string;
                    /** @enum {string} */
                    status: "intake" | "review" | "approved" | "executing" | "needs_attention";
                    objective: string;
                    capsule: string | null;
                    requester: string;
                    created_at: string;
                }[];
                next_cursor: string | null;
            };
        };
        CapsuleDependents: {
            id: string;
            uses: {
                /** @enum {string} */
                as: "step" | "undo" | "reconcile" | "lookup";
                /** @description <module>.<step or lookup> */
                id: string;
                module: string;
                /** @description As the capsule names it: with a role, where one stands for the server */
                tool: string;
            }[];
            /** @description Those that use the tool */
            modules: string[];
            /** @description Those that wait for a step or a lookup that calls it */
            downstream_modules: string[];
            downstream_steps: string[];
            /** @description Every use is through a role for which another server is a candidate */
            avoidable: boolean;
        };
        Key: {
            /** Format: uuid */
            id: string;
            tenant: string;
            subject: string;
            roles: ("requester" | "approver" | "operator" | "auditor" | "admin")[];
            groups: string[];
            tools: string[] | null;
            made_by: string[];
            /** Format: date-time */
            created_at: string;
            /** Format: date-time */
            expires_at: string | null;
            /** Format: date-time */
            revoked_at: string | null;
            revoked_by: string | null;
        };
        Me: {
            subject: string;
            tenant: string;
            roles: ("requester" | "approver" | "operator" | "auditor" | "admin")[];
            groups: string[];
            /** Format: date-time */
            expires_at: string | null;
        };
        SignInIssuer: {
            issuer: string;
            label: string;
            client_id: string;
            scope: string;
            /** @description To send with each request for a code or a token */
            parameters: {
                [key: string]: string;
            };
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    IntakeController_analyze: {
        parameters: {
            query?: never;
            header?: {
                traceparent?: string;
                /** @description The same key and body give the same plan */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    prompt: string;
                    /** @description One of your sessions, or any other label */
                    session_id?: string | null;
                    persona?: string | null;
                    capsule?: string | null;
                    /** @description A capsule, given inline */
                    definition?: {
                        [key: string]: unknown;
                    };
                    /** @description By question id. null skips an optional question */
                    answers?: {
                        [key: string]: unknown;
                    };
                    /** @description Take the default of each open question, and skip optional ones */
                    accept_defaults?: boolean;
                    budget?: components["schemas"]["Budget"];
                    constraints?: {
                        /** @description Globs: the only tools that the plan may call */
                        tools?: string[];
                        max_steps?: number;
                        notes?: string;
                    };
                    metadata?: {
                        [key: string]: unknown;
                    };
                };
            };
        };
        responses: {
            /** @description Make a plan of a request; with Accept: text/event-stream, report progress first */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProjectPlan"];
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    IntakeController_intake: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                plan_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description By question id. null skips an optional question */
                    answers?: {
                        [key: string]: unknown;
                    };
                    /** @description Take the default of each open question, and skip optional ones */
                    accept_defaults?: boolean;
                    /** @description Manual mode: the ids of the modules to keep */
                    modules?: string[];
                    /** @description Manual mode: a server for a kind of tool */
                    tools?: {
                        [key: string]: string;
                    };
                    /** @description Make every lookup again. One that failed is made again anyway */
                    refresh_lookups?: boolean;
                    /** @description Refuse the request if the plan is at another revision */
                    revision?: number;
                    /** @description Modules whose summary is accepted */
                    confirm?: string[];
                };
            };
        };
        responses: {
            /** @description Answer questions, choose modules and tools, or confirm modules */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProjectPlan"];
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    IntakeController_preview: {
        parameters: {
            query?: {
                /** @description Cut no argument and no list of `summary` short */
                whole?: string;
            };
            header?: never;
            path: {
                plan_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description See exactly what an approval would run */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Preview"];
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    IntakeController_graph: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                plan_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The preview's calls as a Mermaid flowchart */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    IntakeController_capsule: {
        parameters: {
            query?: {
                /** @description The capsule's id */
                id?: string;
            };
            header?: never;
            path: {
                plan_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A completed composed or inline plan as the YAML of a capsule */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    IntakeController_amend: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                plan_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description By question id. null skips an optional question */
                    answers?: {
                        [key: string]: unknown;
                    };
                    /** @description Take the default of each open question, and skip optional ones */
                    accept_defaults?: boolean;
                    /** @description Manual mode: the ids of the modules to keep */
                    modules?: string[];
                    /** @description Manual mode: a server for a kind of tool */
                    tools?: {
                        [key: string]: string;
                    };
                    /** @description Make every lookup again. One that failed is made again anyway */
                    refresh_lookups?: boolean;
                    /** @description Refuse the request if the plan is at another revision */
                    revision?: number;
                    /** @description Take today's capsule file */
                    upgrade?: boolean;
                    /** @description For an inline plan: its new definition */
                    definition?: {
                        [key: string]: unknown;
                    };
                    reason?: string;
                };
            };
        };
        responses: {
            /** @description Change a plan that has run; only the difference runs, once approved */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProjectPlan"];
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    IntakeController_undo: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                plan_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    reason?: string;
                };
            };
        };
        responses: {
            /** @description Ask to take back all that the plan did; it runs once approved */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProjectPlan"];
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    PlansController_list: {
        parameters: {
            query?: {
                status?: "intake" | "review" | "approved" | "executing" | "needs_attention" | "completed" | "failed" | "cancelled" | "rejected" | "expired" | "undone";
                capsule?: string;
                requester?: string;
                /** @description Text in the prompt or the objective */
                q?: string;
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List plans, newest first */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["PlanSummary"][];
                        next_cursor: string | null;
                    };
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    PlansController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                plan_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Read a plan */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProjectPlan"];
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    PlansController_step: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                plan_id: string;
                step_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Read one step, with its call and its whole result */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StepDetail"];
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    PlansController_revisions: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                plan_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List a plan's revisions */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: {
                            /** Format: uuid */
                            plan_id: string;
                            revision: number;
                            author: string;
                            /** Format: date-time */
                            created_at: string;
                            digest: string | null;
                        }[];
                        next_cursor: string | null;
                    };
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    PlansController_revision: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                plan_id: string;
                number: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Read a revision */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Revision"];
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    InboxController_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List the plans that wait for you, newest first */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["InboxItem"][];
                        next_cursor: string | null;
                    };
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    ApprovalsController_approve: {
        parameters: {
            query?: never;
            header?: {
                /** @description Only recorded */
                "X-Policy-Score"?: string;
                /** @description Anything but the manifest's `policy_hash` refuses it */
                "X-Constitution-Hash"?: string;
                /** @description Anything but `allow` refuses the approval */
                "X-Policy-Decision"?: string;
            };
            path: {
                plan_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description The preview's digest */
                    digest: string;
                    comment?: string;
                };
            };
        };
        responses: {
            /** @description Approve one digest; the run starts at the last approval needed */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProjectPlan"];
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    ApprovalsController_reject: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                plan_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    reason?: string;
                };
            };
        };
        responses: {
            /** @description Reject a plan, an amendment or an undo */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProjectPlan"];
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    RunsController_cancel: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                plan_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    reason?: string;
                };
            };
        };
        responses: {
            /** @description Start nothing further; calls in flight are recorded as they end */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProjectPlan"];
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    RunsController_resume: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                plan_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    reason?: string;
                    /**
                     * @description For a held plan: the steps that have run since the backup. They are not called again
                     * @default []
                     */
                    done?: {
                        /** @description A step's id, or that of a for_each for all of its items */
                        step_id: string;
                        /** @description Its result, which later steps and its undo read */
                        output?: unknown;
                    }[];
                    /**
                     * @description For a held plan: its other unfinished steps. `check`: each counts as a call that got no answer, so it is reconciled or becomes `unknown`, unless it is safe to repeat. `not_run`: they are called. `done`: none that writes is called
                     * @default check
                     * @enum {string}
                     */
                    others?: "check" | "not_run" | "done";
                };
            };
        };
        responses: {
            /** @description Go on with a run whose workflow was terminated, or with a plan that is held after a restore */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProjectPlan"];
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    RunsController_resolve: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                plan_id: string;
                step_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @enum {string} */
                    action: "retry" | "skip" | "mark_done" | "continue" | "fail";
                    /** @description For mark_done: the step's result, which later steps and its undo read. For continue: the input that a server asked for */
                    output?: unknown;
                    reason?: string;
                    /** @description Refuse the request if the step's `attempts` is another number by now */
                    attempts?: number;
                    /** @description Refuse the request if the step's `question.hash` is another by now */
                    question_hash?: string;
                };
            };
        };
        responses: {
            /** @description As an operator, decide about a step that failed or is unknown; as an approver, answer one that is waiting */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProjectPlan"];
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    HoldsController_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List the plans that are held after a restore */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["PlanSummary"][];
                        next_cursor: string | null;
                    };
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    HoldsController_resume: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /**
                     * @description As for one plan. `check` passes over the plans that are not approved yet
                     * @default check
                     * @enum {string}
                     */
                    others?: "check" | "not_run";
                    /**
                     * @description Also resume the schedules that a restore paused
                     * @default false
                     */
                    schedules?: boolean;
                    reason?: string;
                    cursor?: string;
                };
            };
        };
        responses: {
            /** @description Resume the plans that are held after a restore, a hundred at a time */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        resumed: string[];
                        /** @description These are still held */
                        refused: {
                            /** Format: uuid */
                            plan_id: string;
                            detail: string;
                        }[];
                        /** @description How many were resumed */
                        schedules: number;
                        /** @description Send the request again with this, for the next plans */
                        next_cursor: string | null;
                    };
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    EventsController_events: {
        parameters: {
            query?: {
                /** @description Only events with a greater seq */
                after?: number;
                /** @description In a stream: also send `step.progress`, which is no event of the chain, and has no id */
                progress?: string;
                /** @description In a list: only the events of this step */
                step_id?: string;
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                plan_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List a plan's events; with Accept: text/event-stream, follow them */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Event"][];
                        next_cursor: string | null;
                    };
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SecretsController_reveal: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                plan_id: string;
                reference: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Reveal a secret among the plan's outputs, to its requester alone */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        value: unknown;
                    };
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    ArtifactsController_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                plan_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List the files that a plan's tools returned */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Artifact"][];
                        next_cursor: string | null;
                    };
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    ArtifactsController_download: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                plan_id: string;
                number: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Download an artifact */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    ReceiptsController_receipt: {
        parameters: {
            query?: {
                /** @description By default, the latest run that has ended */
                run?: number;
            };
            header?: never;
            path: {
                plan_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Read the signed receipt of a run that has ended */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Receipt"];
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    ReceiptsController_keys: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The public keys that verify receipts, old ones included */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        keys: {
                            [key: string]: unknown;
                        }[];
                    };
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    AuditController_find: {
        parameters: {
            query?: {
                trace_id?: string;
                plan_id?: string;
                /** @description Such as `approval.given` */
                type?: string;
                /** @description Of a decision: `planning`, `routing`, `policy` or `budget` */
                kind?: string;
                actor?: string;
                /** @description Events at or after this time */
                from?: string;
                /** @description Events before this time */
                to?: string;
                /** @description Which come first */
                order?: "oldest" | "newest";
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Search the events of all plans that you may read */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Event"][];
                        next_cursor: string | null;
                        /**
                         * Format: date-time
                         * @description No event will be added before this. The last page's is the next `from`
                         */
                        complete_until: string;
                    };
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    RetentionController_preview: {
        parameters: {
            query?: {
                /** @description In place of the tenant's own, which need not be set */
                keep_for?: string;
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List the plans that are old enough to be removed, and why any stays; it removes nothing */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["OldPlan"][];
                        next_cursor: string | null;
                    };
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    RetentionController_removed: {
        parameters: {
            query?: {
                plan_id?: string;
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List what is left of the plans that were removed, newest first */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["RemovedPlan"][];
                        next_cursor: string | null;
                    };
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SessionsController_list: {
        parameters: {
            query?: {
                /** @description Text in its title, a message or a reply */
                q?: string;
                /** @description A plan's `repo_path`, whole or its last part */
                repository?: string;
                owner?: string;
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List or search your sessions, the most recently used first */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["SessionSummary"][];
                        next_cursor: string | null;
                    };
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SessionsController_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description Default: its first message */
                    title?: string | null;
                };
            };
        };
        responses: {
            /** @description Start a session */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SessionSummary"];
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SessionsController_say: {
        parameters: {
            query?: never;
            header?: {
                traceparent?: string;
                /** @description The same key and text give the same message */
                "Idempotency-Key"?: string;
            };
            path: {
                session_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    text: string;
                };
            };
        };
        responses: {
            /** @description Make a plan of a message, or answer the open question of the session's plan */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Turn"];
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SessionsController_read: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                session_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Read a session and a page of its messages; with Accept: text/markdown, its transcript */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    ResourcesController_read: {
        parameters: {
            query: {
                uri: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Read a built-in server's MCP resource */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Resource"];
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SchedulesController_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List schedules, by name */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Schedule"][];
                        next_cursor: string | null;
                    };
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SchedulesController_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    name: string;
                    /** @description Minute, hour, day of the month, month and day of the week; a sixth field in front is the second */
                    cron: string;
                    /** @default UTC */
                    time_zone?: string;
                    capsule: string;
                    /** @description Each plan's prompt. Default: the schedule's name */
                    prompt?: string;
                    /**
                     * @description By question id. A question with no answer takes its default
                     * @default {}
                     */
                    answers?: {
                        [key: string]: unknown;
                    };
                    /** @default {} */
                    budget?: components["schemas"]["Budget"];
                    /**
                     * @description Whether to make a plan while an earlier one has not ended
                     * @default skip
                     * @enum {string}
                     */
                    overlap?: "skip" | "allow";
                    /**
                     * @description How late a firing may still make its plan
                     * @default 1h
                     */
                    catch_up?: string;
                    /** @default false */
                    paused?: boolean;
                };
            };
        };
        responses: {
            /** @description Make a plan at set times */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Schedule"];
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SchedulesController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                schedule_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Read a schedule, with its next and its recent firings */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Schedule"];
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SchedulesController_delete: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                schedule_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Delete a schedule. Its plans go on, and its record stays */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SchedulesController_change: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                schedule_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    name?: string;
                    /** @description Minute, hour, day of the month, month and day of the week; a sixth field in front is the second */
                    cron?: string;
                    time_zone?: string;
                    capsule?: string;
                    /** @description Each plan's prompt. Default: the schedule's name */
                    prompt?: string;
                    /** @description Merged over those that it has; null removes one */
                    answers?: {
                        [key: string]: unknown;
                    };
                    budget?: components["schemas"]["Budget"];
                    /**
                     * @description Whether to make a plan while an earlier one has not ended
                     * @enum {string}
                     */
                    overlap?: "skip" | "allow";
                    /** @description How late a firing may still make its plan */
                    catch_up?: string;
                };
            };
        };
        responses: {
            /** @description Change a schedule, and become its owner */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Schedule"];
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SchedulesController_listFirings: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                schedule_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List a schedule's firings, newest first */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Firing"][];
                        next_cursor: string | null;
                    };
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SchedulesController_pause: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                schedule_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Stop a schedule from firing */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Schedule"];
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SchedulesController_resume: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                schedule_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Let a paused schedule fire again, from now on */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Schedule"];
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SchedulesController_trigger: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key gives the same firing */
                "Idempotency-Key"?: string;
            };
            path: {
                schedule_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Fire a schedule now */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Firing"];
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    MemoryController_list: {
        parameters: {
            query?: {
                /** @description Search: one page, best first */
                q?: string;
                kind?: "note" | "snippet" | "lesson" | "answer" | "outcome";
                topic?: string;
                session_id?: string;
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List or search the tenant's memory */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Memory"][];
                        next_cursor: string | null;
                    };
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    MemoryController_write: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    text: string;
                    /**
                     * @default note
                     * @enum {string}
                     */
                    kind?: "note" | "snippet" | "lesson";
                    /** @description A capsule or a tool. A lesson about it is shown among the risks of its plans */
                    topic?: string;
                    session_id?: string;
                    /**
                     * @description Only you and admins may read it
                     * @default false
                     */
                    private?: boolean;
                };
            };
        };
        responses: {
            /** @description Write a note, a snippet of conversation or a lesson */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Memory"];
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    MemoryController_forget: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                memory_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Forget an entry */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    CapsulesController_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List the capsules that you may request */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Capsule"][];
                        next_cursor: string | null;
                    };
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    CapsulesController_faults: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List the capsule files that cannot be loaded */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: {
                            file: string;
                            faults: string[];
                        }[];
                        next_cursor: string | null;
                    };
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    ToolsController_tools: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description Only this server */
                server?: string;
                /** @description How long a server may have been silent before the answer goes without it */
                wait_s?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List the tools that your plans may call */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Tool"][];
                        next_cursor: string | null;
                    };
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    ToolsController_servers: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description Only this server */
                server?: string;
                /** @description How long a server may have been silent before the answer goes without it */
                wait_s?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List the MCP servers, with their health and why one cannot be used */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Server"][];
                        next_cursor: string | null;
                    };
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    BlastRadiusController_blastRadius: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List the capsules, modules, steps and live plans that depend on a tool */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BlastRadius"];
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    KeysController_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List keys */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Key"][];
                        next_cursor: string | null;
                    };
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    KeysController_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    subject: string;
                    roles: ("requester" | "approver" | "operator" | "auditor" | "admin")[];
                    tenant?: string | null;
                    /** @default [] */
                    groups?: string[];
                    /** @description Globs over <server>.<tool>: the only tools that its plans may call */
                    tools?: string[];
                    expires_in?: string;
                };
            };
        };
        responses: {
            /** @description Make a key; it is shown only here */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        id: string;
                        tenant: string;
                        subject: string;
                        roles: ("requester" | "approver" | "operator" | "auditor" | "admin")[];
                        groups: string[];
                        tools: string[] | null;
                        made_by: string[];
                        /** Format: date-time */
                        created_at: string;
                        /** Format: date-time */
                        expires_at: string | null;
                        /** Format: date-time */
                        revoked_at: string | null;
                        revoked_by: string | null;
                        key: string;
                    };
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    KeysController_revoke: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                key_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Revoke a key */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    MeController_read: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Say whose key or token this is */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Me"];
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    SignInController_issuers: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description List the OIDC issuers with which the console may sign in */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["SignInIssuer"][];
                    };
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    McpController_stream: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description There is no stream of notices */
            405: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    McpController_post: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Launchgate as an MCP server, over Streamable HTTP */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    McpController_end: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description There is no session to end */
            405: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    HealthController_health: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The process is alive */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @enum {string} */
                        status: "ok";
                        version: string;
                    };
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    HealthController_readiness: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The API can take requests */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @enum {string} */
                        database: "up";
                        /** @enum {string} */
                        temporal: "up" | "down";
                    };
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    MetricsController_metrics: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description This process's metrics, in Prometheus's text format */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            /** @description A problem, as application/problem+json */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": components["schemas"]["Problem"];
                };
            };
        };
    };
}
