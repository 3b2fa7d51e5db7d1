// Four clients that go around proxy variables, each as its own documentation shows it.
import { Octokit } from "@octokit/rest";
import { WebClient } from "@slack/web-api";
import Stripe from "stripe";

const env = process.env;

const headers = { Authorization: `Basic ${btoa(`${env.JIRA_EMAIL}:${env.JIRA_API_TOKEN}`)}` };
console.log((await fetch("https://acme.atlassian.net/rest/api/3/myself", { headers })).status);

const github = new Octokit({ auth: env.GITHUB_TOKEN });
console.log((await github.rest.issues.create({ owner: "acme", repo: "webapp", title: "From Octokit" })).data.title);

const stripe = new Stripe(env.STRIPE_API_KEY, { telemetry: false });
console.log((await stripe.customers.create({ name: "From Node" })).name);

console.log((await new WebClient(env.SLACK_BOT_TOKEN).auth.test()).ok);
